// The second tap of a double tap must not repeat a command, nor fall on what the first uncovered.

const DOUBLE_MILLISECONDS = 500;
const FINGER_PIXELS = 24;

/** The last tap that counted. The one that opened this page may be the first of two. */
let last = { time: 0, hasSent: true };
let isTouch = false;

/** Morphing can make an element into another, so its meaning counts as well. */
function aimOf(target) {
  const element = target.closest("[data-pick], button, a, input, label, summary");
  const control = element?.control ?? element;
  return { control, meaning: control?.dataset.pick };
}

function guard(event) {
  // A click that a key made has no count.
  if (!event.detail) return;
  const tap = { ...aimOf(event.target), time: event.timeStamp, x: event.clientX, y: event.clientY };
  // Browsers count a mouse's clicks, but not all of them count a finger's.
  const isRepeated = isTouch ? Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PIXELS : event.detail > 1;
  const isSecond = isRepeated && tap.time - last.time < DOUBLE_MILLISECONDS;
  if (isSecond && (last.hasSent || tap.control !== last.control || tap.meaning !== last.meaning)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { ...tap, hasSent: Boolean(tap.control?.dataset.command) };
  }
}

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), { capture: true });
addEventListener("click", guard, { capture: true });
addEventListener("played", () => (last.hasSent = true));
