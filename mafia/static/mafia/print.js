// The protocol. Without this file the browser's own menu prints it, and a reader who chose no time zone reads UTC.
"use strict";

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// `locale` is site.js's.
for (const sheet of document.querySelectorAll("[data-in-utc]")) {
  const dates = sheet.querySelector("[data-began]");
  const [began, ended] = [dates.dataset.began, dates.dataset.ended].map((each) => new Date(each));
  const span = (calendar) => new Intl.DateTimeFormat(locale, { dateStyle: "long", calendar }).formatRange(began, ended);
  dates.textContent = span(locale.calendar) + (locale.calendar === "gregory" ? "" : ` (${span("gregory")})`);

  const day = began.toDateString() === ended.toDateString() ? {} : { day: "numeric", month: "short" };
  const clock = new Intl.DateTimeFormat(locale, { ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  for (const time of sheet.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));

  const note = sheet.querySelector("[data-zone]");
  if (note) note.textContent = note.textContent.replace("UTC", clock.resolvedOptions().timeZone);
}
