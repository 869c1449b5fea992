// The log's moves as a tree. Each names the position that it was played in.

import { onChange, table } from "./state.js";

/** By version. */
export const entries = new Map();
/** By position, the versions of the moves that were played in it. */
export const children = new Map();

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
export function next(version) {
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

onChange((before) => (!entries.size || table.live !== before.live) && table.live.entries.forEach(record));
