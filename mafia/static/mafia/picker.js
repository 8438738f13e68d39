// A tick adds a player to the list of names or takes him off it, and typing there moves the ticks.
"use strict";

{
  const boxes = [...document.querySelectorAll(".picker input")];
  const list = boxes[0].form.elements.names;
  const NUMBER = /^\s*\d+\s*[.)]\s*/;
  const RESERVE = /^\P{L}*(reserves?|резерв|запас(ные)?|رزرو)(\P{L}*$|\s*:)/iu;
  const lines = () => list.value.split("\n").filter((line) => line.trim());
  const holds = (line, box) => line.replace(NUMBER, "").trim().toLowerCase() === box.value.toLowerCase();

  function show() {
    const seated = lines();
    for (const box of boxes) box.checked = seated.some((line) => holds(line, box));
  }

  function toggle(box) {
    const kept = lines().filter((line) => !holds(line, box));
    const reserve = kept.findIndex((line) => RESERVE.test(line));
    const seated = kept.splice(0, reserve < 0 ? kept.length : reserve);
    const numbered = seated.some((line) => NUMBER.test(line));
    if (box.checked) seated.push(numbered ? `0. ${box.value}` : box.value);
    let seat = 0;
    list.value = [...seated.map((line) => line.replace(NUMBER, () => `${++seat}. `)), ...kept].join("\n");
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const box of boxes) {
    box.removeAttribute("name");
    box.addEventListener("change", () => toggle(box));
  }
  list.addEventListener("input", show);
  addEventListener("pageshow", show);
  show();
}
