// Morphing the parts that have changed, so that the focus, scrolling and choices in them stay.

import { retitle } from "../alerts.js";
import { $, create, onChange, table } from "./state.js";

/** What the reader has set, which the server knows nothing of. */
const READERS_OWN = ["open", "selected"];
const callbacks = { beforeAttributeUpdated: (name) => !READERS_OWN.includes(name) };

/** Only the position trails behind. Offers, controls and chat are always the table's latest. */
function partsOf({ latest, live, past }) {
  const trailing = table.paced.map((name) => [name, live.parts[name]]);
  return { ...latest.parts, ...Object.fromEntries(trailing), ...past?.parts };
}

export function morph(part, html) {
  const { content } = create("template", { innerHTML: html });
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  // Picks have no ids, so the focused one may be morphed into its neighbour.
  const pick = focused?.dataset.pick && `[data-pick="${CSS.escape(focused.dataset.pick)}"]`;
  if (pick) content.querySelector(pick)?.setAttribute("tabindex", 0);
  part.dispatchEvent(new Event("morphing"));
  Idiomorph.morph(part, [...content.childNodes], { morphStyle: "innerHTML", callbacks });
  if (pick) (part.querySelector(pick) ?? part).focus({ preventScroll: true });
  if (focused && !part.contains(document.activeElement)) part.focus({ preventScroll: true });
}

onChange((before) => {
  const old = partsOf(before);
  for (const [name, html] of Object.entries(partsOf(table))) {
    if (html !== old[name]) morph($(`#${name}`), html);
  }
  retitle({ title: table.live.title });
  $("#table").dataset.status = table.live.status;
  $("#table").toggleAttribute("data-seated", table.live.seat !== null);
});
