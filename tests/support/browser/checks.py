"""What every page must pass in Chromium. With SCREENSHOTS set to a folder, it is also photographed."""

import os
from math import ceil
from pathlib import Path

WIDTHS = {"desktop": 1200, "phone": 360}
TABS_IN_A_ROW = 5
#: The markup is the same in both schemes, so the dark one needs only the checks of colour.
CHECKS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
#: Gives the first element that sticks out, if the page scrolls sideways.
WITH_LARGE_TEXT = """() => {
    const root = document.documentElement;
    root.style.fontSize = "150%";
    const out = ({ left, right }) => left < -1 || right > root.clientWidth + 1;
    const all = root.scrollWidth > root.clientWidth ? [...document.body.querySelectorAll("*"), root] : [];
    const found = all.find((each) => each === root || out(each.getBoundingClientRect()));
    root.style.fontSize = "";
    return found?.outerHTML.slice(0, 120);
}"""


def shots(name):
    """The folder for these screenshots, if any are wanted."""
    return Path(os.environ["SCREENSHOTS"], name) if os.environ.get("SCREENSHOTS") else None


def faults(page, name, folder, checks):
    for device, width in WIDTHS.items():
        page.set_viewport_size({"width": width, "height": 800})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"{name} scrolls sideways on a {device}"
        tops = page.evaluate("[...document.querySelectorAll('.tabs a')].map((tab) => tab.offsetTop)")
        if len(set(tops)) > ceil(len(tops) / TABS_IN_A_ROW):
            yield f"{name} has its tabs in too many rows on a {device}"
        if folder:
            page.screenshot(path=folder / f"{name}-{device}.png")
            page.screenshot(path=folder / "whole" / f"{name}-{device}.png", full_page=True)
    if wide := page.evaluate(WITH_LARGE_TEXT):
        yield f"{name} scrolls sideways with large text, at {wide}"
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    if page.evaluate("document.documentElement.scrollWidth") > WIDTHS["phone"]:
        yield f"{name} scrolls sideways once unfolded"
    page.evaluate("loadAxe()")
    # The violations alone, since the whole result takes long to fetch.
    options = {"resultTypes": ["violations"], **checks}
    for violation in page.evaluate("(options) => axe.run(options).then((all) => all.violations)", options):
        if violation["impact"] in ("serious", "critical"):
            yield f"{name}: {violation['id']} at {violation['nodes'][0]['html'][:200]}"
