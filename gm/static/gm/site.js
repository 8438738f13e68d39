// Conveniences only: every page works without this file.
"use strict";

const each = (selector, act, root = document) => root.querySelectorAll(selector).forEach(act);

// A salt made here is one that the server could not have chosen.
each("[data-salt]", (input) => {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  input.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
});

each("time[datetime]", (time) => {
  const style = { weekday: "short", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
});

each("[data-confirm]", (button) =>
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault()),
);

each("[data-copy]", (button) => {
  const input = document.getElementById(button.dataset.copy);
  button.hidden = !navigator.clipboard;
  input.addEventListener("focus", () => input.select());
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(input.value);
    button.textContent = button.dataset.done;
  });
});

each("[data-fills]", (list) => {
  const input = document.getElementById(list.dataset.fills);
  list.hidden = false;
  each("button", (chip) => chip.addEventListener("click", () => (input.value = chip.textContent)), list);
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

each("[data-pool]:has([data-sum])", (pool) =>
  live(pool, () => {
    const dice = sum(pool.querySelectorAll(":checked"), (input) => Number(input.dataset.dice));
    show(pool.querySelector("[data-sum]"), dice);
  }),
);

each("[data-budget]", (form) =>
  live(form, () => {
    const kind = form.querySelector("[data-coins]:checked");
    const spent = sum(form.querySelectorAll("[data-price]"), (input) => input.value * input.dataset.price);
    show(form.querySelector("[data-left]"), kind?.dataset.coins - spent);
    each("[data-only-kind]", (part) => (part.hidden = part.dataset.onlyKind !== kind?.value), form);
  }),
);

// On a phone the field at fault may be screens below the top.
document.querySelector("form .error-text")?.scrollIntoView({ block: "center" });
