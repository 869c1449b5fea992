// Marks lie over the board and not in it, so they show on any element, HTML or SVG.

import { $, $$, on, onChange } from "./state.js";

const DESCRIPTION = /\s*\bmarked-\d+/;

const carriersOf = (signs) => $$(`#board [data-pick="${CSS.escape(signs.dataset.on)}"]`);

function place() {
  const stage = $("#stage");
  const { x, y } = stage.getBoundingClientRect();
  const all = $$("#marks .signs");
  const boxes = all.map((signs) => carriersOf(signs).map((each) => (each.querySelector("[data-marks]") ?? each).getBoundingClientRect()).find((box) => box.width));
  all.forEach((signs, index) => {
    const box = boxes[index];
    signs.hidden = !box;
    if (!box) return;
    signs.style.left = `${box.x - x + stage.scrollLeft}px`;
    signs.style.top = `${box.y - y + stage.scrollTop}px`;
    signs.style.setProperty("--room", `${Math.min(box.width, box.height)}px`);
  });
}

/** A description that the board gave an element itself is kept. */
function describe() {
  const own = (element) => (element.getAttribute("aria-describedby") ?? "").replace(DESCRIPTION, "");
  for (const element of $$('#board [aria-describedby*="marked-"]')) {
    if (own(element)) element.setAttribute("aria-describedby", own(element));
    else element.removeAttribute("aria-describedby");
  }
  for (const signs of $$("#marks .signs")) {
    for (const element of carriersOf(signs)) {
      element.setAttribute("aria-describedby", `${own(element)} ${signs.lastElementChild.id}`.trim());
    }
  }
}

onChange(() => {
  describe();
  place();
});

// A board may move its things about, or show more of them, with no new frame.
for (const box of $$("#stage, #board")) new ResizeObserver(place).observe(box);
new MutationObserver(place).observe($("#board"), { subtree: true, attributeFilter: ["class", "open"] });
for (const type of ["transitionend", "animationend", "slid"]) on(type, "#board", place);
$("#board").addEventListener("scroll", place, { capture: true });
