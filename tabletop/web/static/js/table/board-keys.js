// Playing by keyboard: arrows move between what can be picked, Enter picks, Escape clears.

import { finishedChoice } from "./choosing.js";
import { carrier, clearPicks, pick } from "./picking.js";
import { $, $$, on, onChange } from "./state.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let lastPick = null;

const visible = (selector) => $$(selector).filter((element) => element.getClientRects().length);
const reachable = () => visible("#board .pickable, #choosing :is(button:enabled, input:not([type=range])), #choices button");

export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The nearest of the elements; given a direction, the nearest that way, straight ahead first. */
function nearest(elements, from, direction) {
  const [x, y] = centreOf(from);
  const costOf = (element) => {
    const [toX, toY] = centreOf(element);
    const [dx, dy] = [toX - x, toY - y];
    if (!direction) return Math.hypot(dx, dy);
    const ahead = dx * direction[0] + dy * direction[1];
    return ahead > 8 ? ahead + 3 * Math.abs(dx * direction[1] - dy * direction[0]) : Infinity;
  };
  return elements.filter((x) => costOf(x) < Infinity).sort((a, b) => costOf(a) - costOf(b))[0];
}

function focusNextPick() {
  if (!$("#confirming").hidden) return $("#confirm-yes").focus();
  if (finishedChoice()) return finishedChoice().focus();
  const typed = $("#choosing input:not([type=range])");
  if (typed && $("#board .picked")) return typed.focus();
  const from = (lastPick && carrier(lastPick)) ?? $("#board");
  (nearest(visible("#stage .pickable"), from) ?? reachable()[0])?.focus();
}

on("keydown", "#stage", (_, event) => {
  const { key, target } = event;
  if (isForSomethingElse(event)) return;
  if (key in DIRECTIONS && reachable().length) {
    event.preventDefault();
    if (target === $("#board")) focusNextPick();
    else nearest(reachable(), target, DIRECTIONS[key])?.focus();
  } else if ((key === "Enter" || key === " ") && target.dataset.pick) {
    event.preventDefault();
    if (event.repeat) return;
    if (carrier(target.dataset.pick)) lastPick = target.dataset.pick;
    pick(target.dataset.pick, { element: target });
    if (finishedChoice() || !target.matches(".pickable[aria-pressed]")) focusNextPick();
  }
});

document.addEventListener("keydown", (event) => {
  const leavesControl = event.key === "Escape" && event.target.closest("#choosing");
  if (isForSomethingElse(event) && !leavesControl) return;
  if (event.key === "Escape") {
    const wasOnBoard = $("#stage").contains(document.activeElement);
    clearPicks();
    if (wasOnBoard) focusNextPick();
  }
  const keyed = $(`#board [data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (keyed && !event.repeat) pick(keyed.dataset.pick);
});

export function isForSomethingElse({ target, altKey, ctrlKey, metaKey }) {
  const typing = target.closest("input:not([type=checkbox]), select, textarea, dialog");
  return Boolean(typing || altKey || ctrlKey || metaKey);
}

// A click leaves the focus off the board, so that for a mouse user the arrows stay with the replay.
on("mousedown", "#stage", (_, event) => {
  if (event.target.closest("#choosing input")) return;
  event.preventDefault();
  document.activeElement.blur();
});

// The board holds the focus while there is nothing to pick, and hands it on when there is.
onChange(() => document.activeElement === $("#board") && focusNextPick());
