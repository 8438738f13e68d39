// Keeps what was entered in a form until the server has taken it, and says so when it puts it back.
// It is kept by value: the browser's own restoring goes by position, and would tick other people once some are busy.
"use strict";

{
  const { account, posted } = document.body.dataset;
  const PREFIX = "draft ";
  const stored = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
  const read = (key) => JSON.parse(sessionStorage.getItem(key));
  const same = (one, other) => String(one).trim() === String(other).trim();
  const ticks = (field) => field.type === "checkbox" || field.type === "radio";

  // The server names the draft that it has taken in a cookie: see `gm.web.middleware.drafts`.
  function forgetTaken() {
    const taken = document.cookie.match(/(?:^|; )taken_draft=(\w+)/)?.[1];
    for (const key of stored()) if (read(key).id === taken) sessionStorage.removeItem(key);
  }

  function shown(fields) {
    return fields.filter((field) => !ticks(field) || field.checked).map((field) => field.value);
  }

  function sentByServer(fields) {
    return fields.flatMap((field) => {
      if (ticks(field)) return field.defaultChecked ? [field.value] : [];
      if (!field.options) return [field.defaultValue];
      return [([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value];
    });
  }

  function put(fields, values) {
    for (const field of fields) {
      if (ticks(field)) field.checked = values.includes(field.value);
      else field.value = values[0] ?? "";
    }
  }

  function unfold(field) {
    for (let fold; (fold = field.closest("details:not([open])")); ) fold.open = true;
  }

  function keep(form) {
    const address = new URL(form.getAttribute("action") ?? "", location);
    const scope = form.dataset.draft || form.elements.turn?.value;
    const key = PREFIX + [account, form.dataset.draftOf ?? address.pathname + address.search, scope].join(" ");
    const byName = new Map();
    for (const field of form.querySelectorAll("[name]:is(input, select, textarea):not([type=hidden], [type=file], [type=password], [data-all], [data-fills] *)")) {
      byName.set(field.name, [...(byName.get(field.name) ?? []), field]);
    }
    const id = Object.assign(document.createElement("input"), { type: "hidden", name: "draft_id" });
    const notice = document.getElementById("restored").content.firstElementChild.cloneNode(true);
    form.append(id);
    form.autocomplete = "off";

    // A page that answers a refused form shows what was sent, so there nothing counts as saved.
    function store() {
      const earlier = read(key)?.fields ?? {};
      const fields = {};
      for (const [name, its] of byName) {
        const [now, given] = [shown(its), sentByServer(its)];
        const saved = (posted && earlier[name]?.saved) || given;
        if (!same(now, saved)) fields[name] = { now, saved };
      }
      id.value = crypto.getRandomValues(new Uint32Array(2)).join("");
      if (Object.keys(fields).length) sessionStorage.setItem(key, JSON.stringify({ id: id.value, fields }));
      else sessionStorage.removeItem(key);
      if (!read(key)) notice.remove();
    }

    // Words always come back. A choice does not once something else has been saved in its place.
    function restore() {
      const applies = ([name, { now, saved }]) => {
        const its = byName.get(name);
        return its && !same(now, sentByServer(its)) && (its[0].type === "textarea" || same(saved, sentByServer(its)));
      };
      const unsaved = Object.entries(read(key)?.fields ?? {}).filter(applies);
      for (const [name, { now }] of unsaved) {
        put(byName.get(name), now);
        if (byName.get(name)[0].type === "textarea") unfold(byName.get(name)[0]);
      }
      if (unsaved.length) form.prepend(notice);
      return unsaved.length;
    }

    const changed = () => form.dispatchEvent(new Event("input"));
    notice.querySelector("button").addEventListener("click", () => {
      for (const its of byName.values()) put(its, sentByServer(its));
      changed();
    });
    form.addEventListener("input", store);
    form.addEventListener("submit", store);
    // Once the other scripts listen, so that odds and totals follow.
    if (!posted && restore()) addEventListener("DOMContentLoaded", changed);
    else if (!posted) sessionStorage.removeItem(key);

    addEventListener("pageshow", (event) => {
      if (!event.persisted) return;
      forgetTaken();
      if (read(key)) form.prepend(notice);
      else notice.remove();
    });
  }

  forgetTaken();
  document.querySelectorAll("form[data-draft], form[method=post]:has(textarea[name])").forEach(keep);
  document.querySelector("[data-sign-out]")?.addEventListener("submit", () => stored().forEach((key) => sessionStorage.removeItem(key)));
}
