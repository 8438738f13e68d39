// Conveniences only: every page works without this file.
"use strict";

const each = (selector, act, root = document) => root.querySelectorAll(selector).forEach(act);

// The same digits and calendar as the server wrote the page with.
const { lang, dataset } = document.documentElement;
const numberingSystem = dataset.digits === "persian" ? "arabext" : "latn";
const locale = new Intl.Locale(lang, { numberingSystem, calendar: lang === "fa" ? "persian" : "gregory" });

// Both Persian and Arabic digits start at a multiple of 16.
const numberIn = (input) =>
  Number(input.value.replace(/\p{Cf}/gu, "").replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16).replace("٫", "."));

// A salt made here is one that the server could not have chosen.
each("[data-salt]", (input) => {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  input.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
});

each("time[data-device-zone]", (time) => {
  const style = { weekday: "short", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" };
  time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
});

each("[data-deadline] time", (time) => {
  const minutes = (new Date(time.dateTime) - Date.now()) / 60000;
  const [size, unit] = minutes < 120 ? [1, "minute"] : minutes < 2880 ? [60, "hour"] : [1440, "day"];
  const left = new Intl.RelativeTimeFormat(locale).format(Math.floor(minutes / size), unit);
  if (minutes > 1) time.append(` (${left})`);
});

each("[data-own-zone]", (select) => {
  select.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
});

each("[data-confirm]", (button) =>
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault()),
);

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain http there is no navigator.clipboard. The old way copies a selection, which must be on view.
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
    button.after(area);
    area.select();
    area.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    area.remove();
    button.focus();
    return copied;
  }
}

each("[data-copy]", (button) => {
  const input = document.getElementById(button.dataset.copy);
  const label = button.textContent;
  button.hidden = false;
  button.ariaLive = "polite";
  input.addEventListener("focus", () => input.select());
  button.addEventListener("click", async () => {
    if (await copy(input.value, button)) {
      button.textContent = button.dataset.done;
      button.dispatchEvent(new Event("copied", { bubbles: true }));
      setTimeout(() => (button.textContent = label), 2000);
    } else {
      input.closest("details")?.setAttribute("open", "");
      input.focus();
    }
  });
});

// A turn sheet counts as sent once every part of it has been copied.
each("[data-sheet]", (form) => {
  const left = new Set(form.querySelectorAll("[data-copy]"));
  form.addEventListener("copied", async ({ target }) => {
    target.classList.remove("primary");
    left.delete(target);
    if (left.size) return;
    const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams([...new FormData(form), ["sent", "1"]]) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.querySelector(`[action="${form.getAttribute("action")}"]`);
    // The game has moved on, so that this page's sheets are out of date.
    if (fresh?.elements.edition.value !== form.elements.edition.value) location.reload();
    else form.querySelector("[data-sent]").replaceChildren(...fresh.querySelector("[data-sent]").children);
  });
});

function live(area, update) {
  area.addEventListener("input", update);
  update();
}

function show(total, number) {
  total.hidden = Number.isNaN(number);
  total.classList.toggle("over", number < 0);
  total.querySelector("output").value = number;
}

function sum(inputs, worth) {
  return Array.from(inputs).reduce((total, input) => total + worth(input), 0);
}

each("[data-budget]", (form) =>
  live(form, () => {
    const kind = form.querySelector("[data-coins]:checked");
    const spent = sum(form.querySelectorAll("[data-price]"), (input) => numberIn(input) * input.dataset.price);
    show(form.querySelector("[data-left]"), kind?.dataset.coins - spent);
    const bought = [...form.querySelectorAll("[data-class]")].filter(numberIn).map((input) => input.dataset.class);
    each("[name=carrier] option:not([value=''])", (option) => (option.disabled = !bought.includes(option.value)), form);
    each("[data-only-kind]", (part) => (part.hidden = part.dataset.onlyKind !== kind?.value), form);
  }),
);

each("[data-without-script]", (part) => part.remove());

// A known target is only a quick way to type it.
each("[data-fills]", (list) => {
  const input = document.getElementById(list.dataset.fills);
  const follow = () => each("input", (radio) => (radio.checked = radio.value === input.value), list);
  follow();
  input.form.addEventListener("input", (event) => event.target === input.form && follow());
  list.addEventListener("input", (event) => (input.value = event.target.value));
  input.addEventListener("input", () => each("input", (radio) => (radio.checked = false), list));
});

each("[data-rank]:has([data-all])", (rank) => {
  const all = rank.querySelector("[data-all]");
  const people = Array.from(rank.querySelectorAll("[name=by]"));
  all.removeAttribute("name");
  all.addEventListener("input", () => people.forEach((person) => (person.checked = all.checked)));
  live(rank, () => {
    all.checked = people.every((person) => person.checked);
    all.indeterminate = !all.checked && people.some((person) => person.checked);
  });
});

// The server works out the odds, so that they are the same with and without this script.
each("[data-order]:has([data-dock])", (form) => {
  const dock = form.querySelector("[data-dock]");
  let asking, pressing;
  // New odds can move Save, so they wait for a finger that is already on it.
  dock.parentElement.addEventListener("pointerdown", () => (pressing = new Promise((done) => setTimeout(done, 1000))));
  form.addEventListener("input", async () => {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const body = new URLSearchParams([...new FormData(form), ["preview", "dock"]]);
    try {
      const reply = await fetch(location.href, { method: "POST", body, signal, redirect: "error" });
      const odds = reply.ok ? await reply.text() : "";
      await pressing;
      if (!signal.aborted) dock.innerHTML = odds;
    } catch {
      if (!signal.aborted) dock.replaceChildren();
    }
  });
});

each("[data-trial]", async (figures) => {
  const form = figures.closest("form");
  form.addEventListener("input", () => (form.querySelector("[data-trial-stale]").hidden = false));
  while (figures.querySelector("[data-running]")) {
    await new Promise((done) => setTimeout(done, 1000));
    try {
      const reply = await fetch(figures.dataset.trial, { redirect: "manual" });
      if (reply.type === "opaqueredirect") return;
      if (reply.ok) figures.innerHTML = await reply.text();
    } catch {
      // The site may be restarting, so it is asked again.
    }
  }
});

// The server would cut the connection without a word that a browser shows.
each("[data-most-bytes]", (input) =>
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files[0]?.size > input.dataset.mostBytes ? input.dataset.tooLarge : "");
    input.reportValidity();
  }),
);

each(".field:has(.error-text)", (field) =>
  field.addEventListener("input", () => field.querySelector(".error-text")?.remove()),
);

// A link to a folded row opens it.
const openTarget = () => document.querySelector("[data-opens]:target")?.setAttribute("open", "");
addEventListener("load", openTarget);
addEventListener("hashchange", openTarget);

// On a phone the field at fault may be screens below the top.
document.querySelector("form .error-text, [role=alert]:has(.spellings)")?.scrollIntoView({ block: "center" });
