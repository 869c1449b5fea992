// Swapping in the parts that have changed, with the reader's place in them kept.

import { $, onChange, table } from "./state.js";

const partsOf = ({ live, past }) => ({ ...live.parts, ...past?.parts });

/** A selector that finds the same thing in the new HTML. */
function selectorOf(element) {
  const tests = ["id", "data-pick", "data-command", "data-copy", "data-auto", "name", "href"]
    .filter((name) => element.hasAttribute(name))
    .map((name) => `[${name}="${CSS.escape(element.getAttribute(name))}"]`);
  const firstClass = element.classList.length ? `.${CSS.escape(element.classList[0])}` : "";
  return element.localName + (tests.join("") || firstClass);
}

function placeIn(element) {
  const { scrollTop, scrollLeft, localName } = element;
  if (localName === "details") return { open: element.open };
  if (localName === "select") return { value: element.value };
  return scrollTop || scrollLeft ? { scrollTop, scrollLeft } : null;
}

export function swap(part, html) {
  const inside = part.contains(document.activeElement) && document.activeElement !== part;
  const focused = inside && selectorOf(document.activeElement);
  const alike = (selector) => [...part.querySelectorAll(selector)];
  const places = alike(":not(svg *)").flatMap((element) => {
    const place = placeIn(element);
    const selector = place && selectorOf(element);
    return place ? [{ selector, index: alike(selector).indexOf(element), place }] : [];
  });
  part.innerHTML = html;
  for (const { selector, index, place } of places) Object.assign(alike(selector)[index] ?? {}, place);
  if (focused) {
    part.focus({ preventScroll: true });
    part.querySelector(focused)?.focus({ preventScroll: true });
  }
}

onChange((before) => {
  const old = partsOf(before);
  for (const [name, html] of Object.entries(partsOf(table))) {
    if (html !== old[name]) swap($(`#${name}`), html);
  }
  document.title = table.live.title;
  $("#table").dataset.status = table.live.status;
  $("#table").toggleAttribute("data-seated", table.live.seat !== null);
  if (table.live.moved !== before.live.moved) $("#refusal")?.remove();
});
