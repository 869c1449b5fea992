// The log's moves as a tree. Each names the position that it was played in.

import { onChange, table } from "./state.js";

/** By version. */
export const entries = new Map();
const children = new Map();

export const isMove = (entry) => entry.previous !== null;

function record(entry) {
  const { version, previous } = entry;
  if (isMove(entry) && !entries.has(version)) children.set(previous, [...(children.get(previous) ?? []), version]);
  entries.set(version, entry);
}

/** Put the start of the game before the lines that the page holds, which are at least as fresh. */
export function recordEarlier(all) {
  const lacking = all.filter(({ version }) => version <= table.earlier.version && !entries.has(version));
  const whole = [...lacking, ...entries.values()].sort((one, other) => one.version - other.version);
  entries.clear();
  children.clear();
  whole.forEach(record);
}

/** How its own line goes on: in an analysis by the first move tried, and in a game by the last. */
function next(version) {
  const all = children.get(version) ?? [];
  if (table.analysis) return all[0];
  const last = entries.get(all.at(-1));
  return last && last.undone === Boolean(entries.get(version)?.undone) ? last.version : undefined;
}

/** Whether the move leaves the line that it was played in. */
export const branches = ({ version, previous }) => next(previous) !== version;

/** The positions from the start, through this one, to the end of its line. */
export function lineThrough(position) {
  const line = [];
  for (let version = position; version; version = entries.get(version)?.previous) line.push(version);
  line.reverse();
  for (let version = next(position); version; version = next(version)) line.push(version);
  return line;
}

/** A game reads in the order that it happened. In an analysis, variations follow the turn that they replace. */
export function inReadingOrder() {
  if (!table.analysis) return [...entries.values()];
  const order = [...entries.values()].filter((entry) => !isMove(entry));
  const starts = (children.get(table.live.start) ?? []).slice(0, 1);
  while (starts.length) {
    const { turn } = entries.get(starts.at(-1));
    const variations = [];
    let entry = entries.get(starts.pop());
    for (; entry?.turn === turn; entry = entries.get(next(entry.version))) {
      order.push(entry);
      if (!branches(entry)) variations.push(...children.get(entry.previous).slice(1));
    }
    starts.push(...(entry ? [entry.version] : []), ...variations.reverse());
  }
  return order;
}

onChange((before) => (!entries.size || table.live !== before.live) && table.live.entries.forEach(record));
