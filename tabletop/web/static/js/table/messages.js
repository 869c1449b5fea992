// Showing a refusal.

import { $, create, on, onChange } from "./state.js";

const READING_MILLISECONDS = 6000;

let refusal = null;

/** It stays until it is closed, or until it has had time to be read and something else is tried. */
export function refuse(place, text) {
  const note = create("p", { id: "refusal", className: "refusal" });
  const close = create("button", { type: "button", className: "button quiet", textContent: "×" });
  note.setAttribute("role", "alert");
  close.setAttribute("aria-label", "Close this message");
  note.append(create("span", { textContent: text }), close);
  refusal?.note.remove();
  refusal = { note, since: performance.now() };
  // Inside a part, the next frame would morph it away.
  (place.closest("[data-part]") ?? place).after(note);
  keepInSight();
  note.scrollIntoView({ block: "nearest" });
}

export function retireRefusal() {
  if (!refusal) return;
  const { note, since } = refusal;
  setTimeout(() => note.remove(), since + READING_MILLISECONDS - performance.now());
}

/** What it stood beside may have gone, as the form for a seat does once the seat is taken. */
function keepInSight() {
  const note = refusal?.note;
  if (note?.isConnected && !note.getClientRects().length) $("#status").after(note);
}

on("click", "#refusal button", () => refusal.note.remove());
onChange(keepInSight);
