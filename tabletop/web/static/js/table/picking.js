// Turning clicks on the board into an action. It knows the legal picks, and no rules.

import { expectVersion } from "./connection.js";
import { apiUrl, attempt, post } from "./requests.js";
import { $, $$, on, onChange, table } from "./state.js";

let picks = [];
/** The question that an action has been sent for; nothing more is picked until it changes. */
let answered = null;

const isOpen = () => !table.past && answered !== table.live.question;
const legal = () => (isOpen() ? table.live.legal : []);
const following = (made) => legal().filter((x) => made.every((pick, i) => x.picks[i] === pick));
const nextAfter = (made) => new Set(following(made).map((action) => action.picks[made.length]));
const completedBy = (made) => following(made).find((x) => x.picks.length === made.length);

export const carrier = (pick) => $(`#board [data-pick="${CSS.escape(pick)}"]`);

/** The picks that go without saying: the only first pick on the board, if more must follow. */
function opening() {
  const firsts = [...nextAfter([])].filter(carrier);
  return firsts.length === 1 && !completedBy(firsts) ? firsts : [];
}

export function clearPicks() {
  picks = opening();
  paint();
}

/** The next pick goes on, an earlier one is let go, and another choice takes its rival's place. */
function picksWith(name) {
  if (nextAfter(picks).has(name)) return [...picks, name];
  if (picks.includes(name)) return picks.slice(0, picks.indexOf(name));
  if (nextAfter(picks.slice(0, -1)).has(name)) return [...picks.slice(0, -1), name];
  return nextAfter([]).has(name) ? [name] : [];
}

export function pick(name, { completing = true } = {}) {
  const made = picksWith(name);
  const action = completedBy(made);
  if (!legal().length || (action && !completing)) return;
  picks = made.length ? made : opening();
  if (action) submit(action);
  else paint();
}

async function submit({ action }) {
  const { question, version } = table.live;
  answered = question;
  $("#board").dispatchEvent(new CustomEvent("played", { detail: action, bubbles: true }));
  paint();
  const answer = await attempt($("#under-board"), () => post(apiUrl("actions"), { action, version }));
  if (answer) return expectVersion(answer.version);
  answered = null;
  clearPicks();
}

function paint() {
  const next = nextAfter(picks);
  const made = table.past ? [] : picks;
  offerButtons(next);
  for (const element of $$("#stage [data-pick]")) {
    const isNext = next.has(element.dataset.pick);
    const isPicked = made.includes(element.dataset.pick);
    element.classList.toggle("pickable", isNext);
    element.classList.toggle("target", isNext && made.length > 0);
    element.classList.toggle("picked", isPicked);
    setAttribute(element, "aria-pressed", isPicked ? "true" : null);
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
  const names = [...new Set([...nextAfter([]), ...(isOpen() ? picks : []), ...next])].filter((name) => !carrier(name));
  const buttons = names.map((name) => {
    const button = Object.assign(document.createElement("button"), { className: "button primary" });
    button.dataset.pick = name;
    button.textContent = completedBy(next.has(name) ? [...picks, name] : [name])?.label ?? name;
    return button;
  });
  const words = (elements) => JSON.stringify(elements.map((x) => [x.dataset.pick, x.textContent]));
  if (words(buttons) === words($$("#choices button"))) return;
  if ($("#choices").contains(document.activeElement)) $("#board").focus({ preventScroll: true });
  $("#choices").replaceChildren(...buttons);
}

const autoKey = (box) => `tabletop ${table.id} auto ${box.dataset.auto}`;

function playAutomatically() {
  for (const box of $$("#board [data-auto]")) {
    box.checked = localStorage.getItem(autoKey(box)) === "true";
    const [only, another] = legal();
    if (box.checked && !another && only?.action === box.dataset.auto) submit(only);
  }
}

on("click", "#stage [data-pick]", (element) => pick(element.dataset.pick));

on("change", "#board [data-auto]", (box) => {
  localStorage.setItem(autoKey(box), box.checked);
  playAutomatically();
});

onChange((before) => {
  if (table.live.question !== before.live.question || !picks.length) picks = opening();
  paint();
  playAutomatically();
});
