// Turning clicks on the board into an action. It knows the legal picks, and no rules.

import { stored } from "../stored.js";
import { clearChosen, isChosen, isItem, offerControls, toggle } from "./choosing.js";
import { catchUp } from "./pacing.js";
import { $, $$, create, inFlight, on, onChange, shown, table, write } from "./state.js";

const confirmsAll = stored("localStorage", "tabletop confirm each move");

let picks = [];

/** An action with a choice in it has its control on show at once, unless the board leads to it. */
const isOnShow = ({ choice, picks }) => choice && picks.length === 1 && !carrier(picks[0]);
const legal = () => (inFlight() ? [] : shown().legal.filter((action) => !isOnShow(action)));
const following = (made) => legal().filter((x) => made.every((pick, i) => x.picks[i] === pick));
const nextAfter = (made) => new Set(following(made).flatMap((action) => action.picks[made.length] ?? []));
const completedBy = (made) => following(made).find((x) => x.picks.length === made.length);

export const carrier = (pick) => $(`#board [data-pick="${CSS.escape(pick)}"]`);

/** The picks that go without saying: the only first pick on the board, if more must follow. */
function opening() {
  const firsts = [...nextAfter([])].filter(carrier);
  return firsts.length === 1 && !completedBy(firsts) ? firsts : [];
}

export function clearPicks() {
  picks = opening();
  clearChosen();
  paint();
}

/** The next pick goes on, an earlier one is let go, and another choice takes its rival's place. */
function picksWith(name) {
  if (nextAfter(picks).has(name)) return [...picks, name];
  if (picks.includes(name)) return picks.slice(0, picks.indexOf(name));
  if (nextAfter(picks.slice(0, -1)).has(name)) return [...picks.slice(0, -1), name];
  return nextAfter([]).has(name) ? [name] : [];
}

const needsConfirming = (action) =>
  $("#confirm-moves").checked || action.picks.some((name) => carrier(name)?.hasAttribute("data-confirm"));

/** What becomes of the action is up to whoever listens. */
const play = (action) => $("#board").dispatchEvent(new CustomEvent("played", { detail: action, bubbles: true }));

export function pick(name, { completing = true, element = carrier(name) } = {}) {
  catchUp();
  if (isItem(name)) {
    if (completing && element?.dataset.pick === name) toggle(element);
    return paint();
  }
  const made = picksWith(name);
  const action = completedBy(made);
  if (!legal().length || (action && !completing)) return;
  picks = made.length ? made : opening();
  if (action && !action.choice && !needsConfirming(action)) return play(action);
  paint();
  if (completing) bringIntoView($$("#board .target"));
}

/** On a small screen, what a card can be aimed at may lie a long way from the card. */
function bringIntoView(elements) {
  for (const element of elements.reverse()) element.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function paint() {
  const next = nextAfter(picks);
  const made = ((table.past ? table.trying : inFlight()) ?? shown().answer)?.picks ?? picks;
  const unconfirmed = completedBy(picks)?.choice ? null : completedBy(picks);
  const reached = shown().legal.find((action) => action.choice && JSON.stringify(action.picks) === JSON.stringify(picks));
  offerControls(reached ? [reached] : shown().legal.filter(isOnShow), carrier, play);
  offerButtons(next);
  if (!unconfirmed && $("#confirming").contains(document.activeElement)) $("#board").focus({ preventScroll: true });
  $("#confirming").toggleAttribute("hidden", !unconfirmed);
  write($("#unconfirmed"), unconfirmed?.label ?? "");
  $("#stage").classList.toggle("sending", Boolean(inFlight()));
  for (const element of $$("#stage [data-pick]")) {
    const isNext = next.has(element.dataset.pick) || isItem(element.dataset.pick);
    const isPicked = made.includes(element.dataset.pick) || isChosen(element);
    element.classList.toggle("pickable", isNext);
    element.classList.toggle("target", isNext && made.length > 0);
    element.classList.toggle("picked", isPicked);
    setAttribute(element, "aria-pressed", isPicked ? "true" : isItem(element.dataset.pick) ? "false" : null);
    if (element.localName === "button") continue;
    element.dataset.role ??= element.getAttribute("role") ?? "";
    if (document.activeElement === element && !isNext && !isPicked) {
      $("#board").focus({ preventScroll: true });
    }
    setAttribute(element, "role", isNext || isPicked ? "button" : element.dataset.role || null);
    setAttribute(element, "tabindex", isNext || isPicked ? "0" : null);
  }
}

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** A button under the board for each pick that nothing on the board carries. */
function offerButtons(next) {
  const offered = legal().length && !completedBy(picks) ? [...nextAfter([]), ...picks, ...next] : [];
  const names = [...new Set(offered)].filter((name) => !carrier(name));
  const buttons = names.map((name) => {
    const textContent = completedBy(next.has(name) ? [...picks, name] : [name])?.label ?? name;
    const button = create("button", { className: "button primary", textContent });
    button.dataset.pick = name;
    return button;
  });
  const words = (elements) => JSON.stringify(elements.map((x) => [x.dataset.pick, x.textContent]));
  if (words(buttons) === words($$("#choices button"))) return;
  if ($("#choices").contains(document.activeElement)) $("#board").focus({ preventScroll: true });
  $("#choices").replaceChildren(...buttons);
}

on("click", "#stage [data-pick]", (element) => pick(element.dataset.pick, { element }));
on("click", "#confirm-no", clearPicks);
on("click", "#confirm-yes", () => {
  catchUp();
  if (completedBy(picks)) play(completedBy(picks));
});

$("#confirm-moves").checked = Boolean(confirmsAll.get());
on("change", "#confirm-moves", (box) => confirmsAll.set(box.checked));

onChange((before) => {
  // After a refusal, the control that was reached keeps what was typed into it.
  const isAnswered = inFlight(before) && !inFlight() && !completedBy(picks)?.choice;
  if (shown().question !== shown(before).question || !shown().legal.length || isAnswered || !picks.length) picks = opening();
  paint();
});
