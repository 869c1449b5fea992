// The controls of actions with a choice in them: a number, some of several things, or a text.

import { $, $$, create, inFlight, shown, write } from "./state.js";

const container = create("div", { id: "choosing" });
$("#choices").before(container);

/** The actions whose controls are on show, each with its form. */
let forms = new Map();
let signature = "";
/** The items that are chosen. Of several things that carry one pick, `nth` says which. */
let chosen = [];

const families = () => [...forms.keys()];
const carriersOf = (pick) => $$(`#stage [data-pick="${CSS.escape(pick)}"]`);
const nthOf = (element) => carriersOf(element.dataset.pick).indexOf(element);
const copies = (items, pick) => items.filter((item) => item === pick).length;
const chosenPicks = () => chosen.map(({ pick }) => pick);

export const isItem = (pick) => !inFlight() && families().some(({ choice }) => choice.items.includes(pick));
export const isChosen = (element) => chosen.some(({ pick, nth }) => pick === element.dataset.pick && nth === nthOf(element));

/** The button that sends the items, once no more can be chosen. */
export const finishedChoice = () =>
  [...forms].find(([{ choice }]) => choice.kind === "choose" && chosen.length === choice.maximum)?.[1].elements.send;

export function clearChosen() {
  chosen = [];
}

/** One too many takes the place of the last, and one of another action starts afresh. */
export function toggle(element) {
  const item = { pick: element.dataset.pick, nth: nthOf(element) };
  if (isChosen(element)) chosen = chosen.filter(({ pick, nth }) => pick !== item.pick || nth !== item.nth);
  else {
    const able = families().map(({ choice }) => choice).filter(({ items }) => items.includes(item.pick));
    const kept = chosen.filter(({ pick }) => able.some(({ items }) => items.includes(pick)));
    chosen = [...kept.slice(0, Math.max(...able.map(({ maximum }) => maximum)) - 1), item];
  }
}

function field(label, properties) {
  const input = create("input", { autocomplete: "off", ...properties });
  input.setAttribute("aria-label", label);
  return input;
}

const FIELDS = {
  number({ label, choice: { minimum: min, maximum: max } }) {
    const range = `${label}, from ${min} to ${max}`;
    const slider = field(range, { type: "range", min, max, value: min });
    const box = field(range, { type: "number", name: "chosen", min, max, value: min, required: true });
    slider.addEventListener("input", () => (box.value = slider.value));
    box.addEventListener("input", () => (slider.value = box.value || min));
    box.addEventListener("focus", () => box.select());
    return [slider, box];
  },
  text: ({ label, choice }) => [field(label, { name: "chosen", maxLength: choice.maximum, required: true, pattern: ".*\\S.*", placeholder: `Up to ${choice.maximum} characters` })],
  choose({ choice }, isCarried) {
    const buttons = choice.items.filter((item) => !isCarried(item)).map((item) => {
      const button = create("button", { type: "button", className: "button item", textContent: item });
      button.dataset.pick = item;
      return button;
    });
    const count = create("output", { name: "count" });
    return [...buttons, count];
  },
};

function formFor(family, isCarried, play) {
  const { label, picks, choice } = family;
  const form = create("form", { className: `choice ${choice.kind}` });
  form.append(...FIELDS[choice.kind](family, isCarried), create("button", { name: "send", className: "button primary", textContent: label }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (inFlight()) return;
    const items = choice.kind === "choose" ? chosenPicks() : [];
    const box = form.elements.chosen;
    const words = choice.kind === "number" ? box.valueAsNumber : (box?.value ?? items.join(" "));
    play({ action: `${choice.verb} ${words}`.trim(), label: `${label} ${words}`, picks: [...picks, ...items] });
  });
  return form;
}

function count({ choice: { minimum, maximum, items } }, form) {
  const picks = chosenPicks();
  const fits = picks.every((pick) => copies(picks, pick) <= copies(items, pick));
  form.elements.send.disabled = !fits || picks.length < minimum || picks.length > maximum;
  const wanted = minimum === maximum ? maximum : minimum ? `${minimum} to ${maximum}` : `up to ${maximum}`;
  write(form.elements.count, fits && picks.length ? `${picks.length} of ${wanted} chosen` : `Choose ${wanted}`);
}

/** What was typed or chosen stays for as long as the question does, even through a refusal. */
export function offerControls(offered, isCarried, play) {
  const now = JSON.stringify([shown().question, offered]);
  if (now !== signature) {
    [signature, chosen] = [now, []];
    forms = new Map(offered.map((family) => [family, formFor(family, isCarried, play)]));
    if (container.contains(document.activeElement)) $("#board").focus({ preventScroll: true });
    container.replaceChildren(...forms.values());
  }
  for (const [family, form] of forms) if (family.choice.kind === "choose") count(family, form);
}
