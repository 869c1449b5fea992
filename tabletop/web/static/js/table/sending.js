// An action on its way to the server. It is kept until the table shows it, even over a reload.

import { stored } from "../stored.js";
import { expectVersion } from "./connection.js";
import { apiUrl, attempt, newKey, post } from "./requests.js";
import { $, inFlight, on, onChange, table, update, write } from "./state.js";

const saved = stored("sessionStorage", `tabletop ${table.id} action`);

on("played", "#board", (_, { detail: action }) => {
  if (table.past || table.analysis) return;
  const { question, version } = table.latest;
  deliver({ ...action, question, version, key: newKey() });
});

/** Its key is the same as before the reload, so it cannot be played twice. */
export function resumeSending() {
  const sending = saved.get();
  if (sending?.question === table.latest.question) deliver(sending);
  else saved.set(null);
}

async function deliver(sending) {
  const { action, version, key } = sending;
  saved.set(sending);
  update({ sending });
  const answer = await attempt($("#under-board"), () => post(apiUrl("actions"), { action, version }, key));
  if (saved.get()?.key === key) saved.set(null);
  if (answer) expectVersion(answer.version);
  if (table.sending === sending) update({ sending: answer ? { ...sending, landed: answer.version } : null });
}

onChange(() => {
  write($("#sending"), inFlight() ? `Sending: ${inFlight().label}` : "");
});
