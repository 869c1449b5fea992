// Saying that this table, or another, is waiting for the viewer.

import { chime, markIcon } from "../alerts.js";
import { $, onChange, table } from "./state.js";

let others = 0;

export function takeInbox({ waiting, next }) {
  const link = $("#next-game");
  link.hidden = !waiting;
  link.href = `${table.root}/tables/${next}`;
  link.textContent = waiting > 1 ? `Next game (${waiting})` : "Next game";
  others = waiting;
  markIcon(table.latest.calls || others);
}

onChange((before) => {
  markIcon(table.latest.calls || others);
  if (table.live.calls && !before.live.calls) chime();
});
