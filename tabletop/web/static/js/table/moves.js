// The move list: a numbered row for each turn, with side lines set in. Frames bring only what has changed.

import { loadEarlier } from "./earlier.js";
import { $, create, onChange, table } from "./state.js";
import { branches, entries, isMove } from "./tree.js";

const DEEPEST = 4;

const list = $("#moves ol");
const more = create("button", { type: "button", className: "button quiet", textContent: "Show earlier moves", onclick: loadEarlier });
if (table.earlier) list.before(more);
/** By version: each line's `element`, and for a move its turn's `number` and its `depth` in side lines. */
const lines = new Map();
let last = null;
let current = null;
/** Without one, the lines are listed in the order that they happened. */
let readingOrder = null;

export const lineAt = (version) => lines.get(version)?.element;

/** What followed from a move, and was not its player's doing. */
const asides = ({ short }) => short?.split("\n").slice(1) ?? [];

function word(entry) {
  const { version, text, short, undone, capture } = entry;
  const element = lineAt(version) ?? create(isMove(entry) ? "a" : "span");
  const shown = create(undone ? "del" : "span", { textContent: short?.split("\n")[0].trim() ?? text });
  element.replaceChildren(shown);
  if (short) {
    shown.setAttribute("aria-hidden", "true");
    element.append(create(shown.localName, { className: "unseen", textContent: text }));
    element.title = text;
  }
  if (isMove(entry)) Object.assign(element, { href: `?at=${version}`, tabIndex: -1 }).dataset.at = version;
  element.classList.toggle("undone", undone);
  element.classList.toggle("capture", capture && !asides(entry).length);
  lines.set(version, { ...lines.get(version), element });
}

function newRow(entry, { number, depth }) {
  const row = list.appendChild(create("li", { className: "turn" }));
  row.classList.toggle("branch", branches(entry));
  row.dataset.depth = Math.min(depth, DEEPEST);
  const isResumed = entries.get(entry.previous)?.turn === entry.turn;
  const isReply = isResumed && last === entry.previous && !branches(entry);
  row.classList.toggle("reply", isReply);
  const mark = create("span", { className: "seat-mark" });
  mark.dataset.seat = entry.seat;
  row.append(create("b", { textContent: isReply ? "" : isResumed ? `${number}…` : number }), mark, create("div"));
}

function place(entry) {
  const line = lines.get(entry.version);
  if (isMove(entry)) {
    const { number = table.earlier?.turns ?? 0, depth = 0 } = lines.get(entry.previous) ?? {};
    const isSameTurn = entries.get(entry.previous)?.turn === entry.turn;
    Object.assign(line, { number: number + !isSameTurn, depth: depth + branches(entry) });
    const goesOn = isSameTurn && last === entry.previous && !branches(entry);
    const { seat, short } = entries.get(last) ?? {};
    if (!goesOn || seat !== entry.seat || asides({ short }).length) newRow(entry, line);
    list.lastChild.lastChild.append(line.element);
    if (entry.comment) list.lastChild.lastChild.append(create("p", { className: "comment", textContent: entry.comment }));
    asides(entry).forEach((textContent, index) => {
      // The move's own link has the whole sentence for a screen reader.
      const row = list.appendChild(create("li", { className: "aside effect", ariaHidden: "true" }));
      row.append(create(entry.undone ? "del" : entry.capture && !index ? "b" : "span", { textContent }));
    });
  } else {
    list.appendChild(create("li", { className: "aside" })).append(line.element);
  }
  last = entry.version;
}

function take(fresh) {
  const isChanged = fresh.some(({ version }) => lines.has(version));
  fresh.forEach(word);
  if (!isChanged && !readingOrder) return fresh.forEach(place);
  const { scrollTop } = $("#moves");
  list.replaceChildren();
  last = null;
  (readingOrder?.() ?? entries).forEach((entry) => place(entry));
  $("#moves").scrollTop = scrollTop;
}

export function listInOrder(order) {
  readingOrder = order;
  take([]);
  follow();
}

/** What was in view stays there. */
function takeEarlier() {
  const box = $("#moves");
  const fromEnd = box.scrollHeight - box.scrollTop;
  if (document.activeElement === more) box.focus();
  more.remove();
  take([...entries.values()]);
  box.scrollTop = box.scrollHeight - fromEnd;
}

function follow() {
  const box = $("#moves");
  if (!table.past && !table.analysis) return box.scrollTo(0, box.scrollHeight);
  box.scrollTo(0, current ? current.offsetTop - (box.clientHeight - current.offsetHeight) / 2 : 0);
}

onChange((before) => {
  const box = $("#moves");
  const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  const isFirst = !lines.size;
  if (isFirst || table.live !== before.live) take(table.live.entries);
  if (table.earlier !== before.earlier) takeEarlier();
  const wasAt = current;
  current?.removeAttribute("aria-current");
  current = lineAt((table.past ?? table.live).position);
  current?.setAttribute("aria-current", "step");
  const hasMoved = table.analysis ? current !== wasAt : wasAtEnd && !table.past;
  if (isFirst || table.past !== before.past || hasMoved) follow();
});

// Whatever else appears in the column squeezes the list.
new ResizeObserver(follow).observe($("#moves"));
