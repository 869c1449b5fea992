// In an analysis's move list, variations follow the turn that they replace.

import { listInOrder } from "../js/table/moves.js";
import { table } from "../js/table/state.js";
import { branches, children, entries, isMove, next } from "../js/table/tree.js";

listInOrder(() => {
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
});
