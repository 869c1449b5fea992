// The move list, grouped by turn. Frames bring only the lines that are new or have changed.

import { $, create, onChange, table } from "./state.js";

const lines = new Map();
const list = $("#moves ol");
let current = null;

/** The versions of the positions that stand, from the start to the present. */
export function positions() {
  const { start } = table.live;
  const plays = [...lines.values()].filter(({ entry }) => entry.turn !== null && !entry.undone);
  return start === null ? [] : [start, ...plays.map(({ entry }) => entry.version)];
}

export const lineAt = (version) => lines.get(version)?.element;

function groupFor({ turn, seat }) {
  const last = list.lastElementChild;
  if (turn !== null && last?.dataset.turn === String(turn)) return last;
  const group = list.appendChild(create("li", { className: turn === null ? "aside" : "turn" }));
  if (turn === null) return group;
  // After an undo or an offer, a turn goes on under the number that it had.
  const isResumed = list.querySelector(`[data-turn="${turn}"] a:not(.undone)`);
  group.classList.toggle("resumed", Boolean(isResumed));
  group.dataset.turn = turn;
  group.appendChild(create("span", { className: "seat-mark" })).dataset.seat = seat;
  return group;
}

function record(entry) {
  let element = lineAt(entry.version);
  if (!element) {
    element = create(entry.turn === null ? "span" : "a");
    if (entry.turn !== null) {
      Object.assign(element, { href: `?at=${entry.version}`, tabIndex: -1 });
      element.dataset.at = entry.version;
    }
    groupFor(entry).append(element);
  }
  element.replaceChildren(entry.undone ? create("del", { textContent: entry.text }) : entry.text);
  element.classList.toggle("undone", entry.undone);
  lines.set(entry.version, { entry, element });
}

function follow() {
  const box = $("#moves");
  if (!table.past) return box.scrollTo(0, box.scrollHeight);
  box.scrollTo(0, current ? current.offsetTop - (box.clientHeight - current.offsetHeight) / 2 : 0);
}

onChange((before) => {
  const box = $("#moves");
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  const isFirst = !lines.size;
  if (isFirst || table.live !== before.live) table.live.entries.forEach(record);
  current?.removeAttribute("aria-current");
  current = lineAt(table.past?.version ?? table.live.position);
  current?.setAttribute("aria-current", "step");
  if (isFirst || table.past !== before.past || (wasAtEnd && !table.past)) follow();
});

// Whatever else appears in the column squeezes the list.
new ResizeObserver(follow).observe($("#moves"));
