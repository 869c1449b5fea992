// Announcing changes: to a screen reader each move, offer, message and turn, and by icon and sound a call to act.

import { chime, markIcon } from "../alerts.js";
import { $, create, onChange, table } from "./state.js";
import { entries } from "./tree.js";

const KEPT = 10;

function say(text) {
  if (!text) return;
  const log = $("#spoken");
  log.append(create("p", { textContent: text }));
  if (log.children.length > KEPT) log.firstChild.remove();
}

onChange((before) => {
  const { live, past } = table;
  markIcon("table", table.latest.calls);
  if (live.calls && !before.live.calls) chime();
  if (past && past !== before.past) say(entries.get(past.version)?.text ?? "The start.");
  if (!past && before.past) say("The latest position.");
  for (const { version, text } of live.entries) if (version > before.live.version) say(text);
  if (table.latest.parts.chat !== before.latest.parts.chat) say($("#chat p:last-child")?.textContent);
  if (live.title !== before.live.title) say($("#status h2").textContent);
});
