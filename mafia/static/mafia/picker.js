// A tick adds a player to the list of names or takes him off it, and typing there moves the ticks.
"use strict";

{
  const boxes = [...document.querySelectorAll(".picker input")];
  const list = boxes[0].form.elements.names;
  const NUMBER = /^\s*\d+\s*[.)]\s*/;
  const lines = () => list.value.split("\n").filter((line) => line.trim());
  const holds = (line, box) => line.replace(NUMBER, "").trim().toLowerCase() === box.value.toLowerCase();

  function show() {
    const seated = lines();
    for (const box of boxes) box.checked = seated.some((line) => holds(line, box));
  }

  function toggle(box) {
    const numbered = lines().length && lines().every((line) => NUMBER.test(line));
    const seated = [...lines().filter((line) => !holds(line, box)), ...(box.checked ? [box.value] : [])];
    list.value = seated.map((line, at) => (numbered ? `${at + 1}. ${line.replace(NUMBER, "")}` : line)).join("\n");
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
