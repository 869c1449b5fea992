// Pieces slide in from where they were: those that say where that was, and those that keep a key.

import { centreOf } from "./board-keys.js";
import { carrier } from "./picking.js";
import { $, $$, onChange, shown } from "./state.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const signatureOf = (piece) => piece.closest("[data-pick]")?.dataset.pick + piece.outerHTML;

let known = new Set();
/** Where each keyed piece was on the board just before it was redrawn; null if it was not. */
let places = null;

/** The page may scroll or shift when the board changes, and that must move no piece. */
function placeOf(element) {
  const [[x, y], board] = [centreOf(element), $("#board").getBoundingClientRect()];
  return [x - board.x, y - board.y];
}

function slide(piece, [fromX, fromY], [toX, toY], duration) {
  if (Math.hypot(fromX - toX, fromY - toY) < 1) return;
  // Inside a drawing, a pixel is one of the drawing's own units, and the drawing may be turned.
  const { a, b, c, d } = piece.ownerSVGElement ? piece.parentNode.getScreenCTM().inverse() : new DOMMatrix();
  const [x, y] = [fromX - toX, fromY - toY];
  const away = `translate(${a * x + c * y}px, ${b * x + d * y}px)`;
  const sliding = piece.animate({ transform: [away, "translate(0)"] }, { duration, easing: "ease-out", composite: "add" });
  sliding.onfinish = () => piece.dispatchEvent(new Event("slid", { bubbles: true }));
}

function moveKeyed() {
  const pieces = $$("#board [data-piece]").map((piece) => [piece, placeOf(piece)]);
  for (const [piece, place] of pieces) {
    const origin = piece.dataset.from && $(`#board [data-origin="${CSS.escape(piece.dataset.from)}"]`);
    const from = places.get(piece.dataset.piece) ?? (origin && placeOf(origin));
    if (from) slide(piece, from, place, 280);
    else piece.animate({ opacity: [0, 1], transform: ["scale(1.3)", "none"] }, { duration: 200, easing: "ease-out" });
  }
}

// A piece that is still on its way goes on from where it has got to.
$("#board").addEventListener("morphing", () => {
  const pieces = $$("#board [data-piece]");
  places = new Map(pieces.map((piece) => [piece.dataset.piece, placeOf(piece)]));
  for (const piece of pieces) for (const animation of piece.getAnimations()) animation.cancel();
});

onChange((before) => {
  const pieces = $$("#board [data-slide-from]");
  // A board still shows the last move after an action that moves nothing, such as ending a turn.
  if (shown().position > shown(before).position && !stillness.matches) {
    for (const piece of pieces) {
      const origin = !known.has(signatureOf(piece)) && carrier(piece.dataset.slideFrom);
      if (origin) slide(piece, placeOf(origin), placeOf(piece), 220);
    }
  }
  known = new Set(pieces.map(signatureOf));
  if (places && !stillness.matches) moveKeyed();
  places = null;
});
