// Pieces slide in from where they were.

import { centreOf } from "./board-keys.js";
import { carrier } from "./picking.js";
import { $$, onChange, shown } from "./state.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const signatureOf = (piece) => piece.closest("[data-pick]")?.dataset.pick + piece.outerHTML;

let known = new Set();

function slide(piece) {
  const origin = carrier(piece.dataset.slideFrom);
  if (!origin) return;
  const [[fromX, fromY], [toX, toY]] = [centreOf(origin), centreOf(piece)];
  // Inside a drawing, a pixel is one of the drawing's own units.
  const scale = piece.ownerSVGElement ? piece.parentNode.getScreenCTM().a : 1;
  const away = `translate(${(fromX - toX) / scale}px, ${(fromY - toY) / scale}px)`;
  piece.animate({ transform: [away, "translate(0)"] }, { duration: 220, easing: "ease-out", composite: "add" });
}

onChange((before) => {
  const pieces = $$("#board [data-slide-from]");
  // A board still shows the last move after an action that moves nothing, such as ending a turn.
  if (shown().position > shown(before).position && !stillness.matches) {
    pieces.filter((piece) => !known.has(signatureOf(piece))).forEach(slide);
  }
  known = new Set(pieces.map(signatureOf));
});
