// Dragging with a mouse from one pick to the next is the same as clicking both.

import { pick } from "./picking.js";
import { on } from "./state.js";

let origin = null;

on("mousedown", "#board [data-pick]", (element, { button }) => {
  origin = button === 0 ? element : null;
});

on("mouseout", "#board [data-pick]", (element, { relatedTarget }) => {
  const isLeaving = element === origin && !element.contains(relatedTarget);
  if (isLeaving && !element.matches(".picked")) pick(element.dataset.pick, { completing: false });
});

document.addEventListener("mouseup", ({ target }) => {
  const end = target.closest?.(".target");
  if (origin?.matches(".picked") && end) pick(end.dataset.pick);
  origin = null;
});
