// The moderator's screen. Without this file the timer shows its time only as a page loads, and ticks are
// sent only by the page's own buttons.
"use strict";

{
  const SHORT = 10;
  const KEPT = "timers";
  // The second half of a double tap can land on the page that the first half opened.
  const SETTLING = 300;

  // Names the screen in the address, so that a reload comes back to it.
  const here = document.querySelector("[data-here]");
  if (here) history.replaceState(null, "", here.action);

  // A keypad that takes one tick.
  for (const row of document.querySelectorAll("[data-one]")) {
    row.addEventListener("change", ({ target }) => {
      for (const other of row.querySelectorAll(":checked")) other.checked = other === target;
    });
  }

  // The server enters the ticks with the next request, whatever brings it: see mafia/web/live/ticks.py.
  if (here?.dataset.ticks) {
    // The browser would put old ticks back over newer ones.
    here.autocomplete = "off";
    here.addEventListener("change", ({ target }) => {
      if (!target.matches(".key input")) return;
      const fields = here.querySelectorAll("[name=at], [name=basis], .key :checked");
      const ticks = new URLSearchParams(Array.from(fields, ({ name, value }) => [name, value]));
      document.cookie = `${here.dataset.ticks}=${ticks}; path=${location.pathname}; max-age=86400; samesite=lax`;
    });
  }

  // A page that the browser has kept alive may be out of date.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  let sentAt = -Infinity;
  const shownAt = performance.now();
  for (const form of document.querySelectorAll("[data-once]")) {
    form.addEventListener("submit", (event) => {
      const now = performance.now();
      const tooSoon = now - shownAt < SETTLING && event.submitter?.name !== "go";
      // A tap that got no answer can be made again.
      if (tooSoon || now - sentAt < 3000) event.preventDefault();
      else sentAt = now;
    });
  }

  addEventListener("pagehide", () => {
    sentAt = -Infinity;
    document.querySelector(".handover")?.removeAttribute("open");
  });

  for (const strip of document.querySelectorAll(".strip")) {
    strip.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  if (here) {
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  }

  // The last few timers that were started or paused by hand, since a step back may return to one.
  const kept = () => JSON.parse(localStorage.getItem(KEPT) ?? "[]");

  const digits = new Intl.NumberFormat(document.documentElement.dataset.digits === "persian" ? "fa" : "en", { useGrouping: false });

  function run(timer) {
    const { timer: key, seconds, elapsed } = timer.dataset;
    const [face, toggle, restart] = ["[role=timer]", "[data-start]", "[data-restart]"].map((part) => timer.querySelector(part));
    // `spent` milliseconds had passed at `since`, which is null while it stands still.
    let clock = kept().find((each) => each.key === key) ?? { spent: (elapsed ?? 0) * 1000, since: elapsed ? Date.now() : null };
    const spent = () => clock.spent + (clock.since ? Date.now() - clock.since : 0);

    let shown = 0;

    function draw() {
      const left = Math.max(0, Math.ceil(seconds - spent() / 1000));
      if (!left && shown && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(400);
      shown = left;
      face.textContent = digits.format(left);
      timer.classList.toggle("short", left <= SHORT);
      timer.classList.toggle("over", !left);
      const label = clock.since ? toggle.dataset.pause : toggle.dataset.start;
      if (toggle.textContent !== label) toggle.textContent = label;
    }

    function set(spent, running) {
      clock = { key, spent, since: running ? Date.now() : null };
      localStorage.setItem(KEPT, JSON.stringify([clock, ...kept().filter((each) => each.key !== key)].slice(0, 5)));
      draw();
    }

    toggle.addEventListener("click", () => set(spent(), !clock.since));
    restart.addEventListener("click", () => set(0, true));
    toggle.hidden = restart.hidden = false;
    setInterval(draw, 200);
    draw();
  }

  document.querySelectorAll("[data-timer]").forEach(run);
}
