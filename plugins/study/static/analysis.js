// An analysis: moves at any position, comments on them, and the bot's opinion as you go.

import { addAdviser, showAdvice } from "../js/table/advice.js";
import { command } from "../js/table/commands.js";
import { visit } from "../js/table/replay.js";
import { apiUrl, attempt, post } from "../js/table/requests.js";
import { $, $$, on, onChange, pause, shown, table, update, write } from "../js/table/state.js";
import { stored } from "../js/table/stored.js";
import { entries, isMove } from "../js/table/tree.js";

/** Positions that are stepped past more quickly than this are not asked about. */
const LINGER_MILLISECONDS = 300;

on("played", "#board", async (_, { detail: action }) => {
  const at = shown().position;
  update({ trying: action });
  const reached = await attempt($("#under-board"), () => command("variations", { at, action: action.action }));
  if (reached) await visit(reached.version);
  update({ trying: null });
});

const isSilenced = stored("localStorage", "no opinion");
/** By position. */
const estimates = new Map();
let isAsking = false;

const estimateHere = () => ($("#opine").checked ? estimates.get(shown().position) : undefined);

addAdviser(() => estimateHere()?.actions.length && { lead: "Best:", actions: estimateHere().actions });

/** One at a time, so that a page keeps at most one worker busy. */
async function ask() {
  if (isAsking) return;
  isAsking = true;
  while ($("#opine").checked && !estimateHere()) {
    const at = shown().position;
    await pause(LINGER_MILLISECONDS);
    if (at !== shown().position) continue;
    const found = await attempt($("#opinion"), async () => {
      for (; ; await pause(LINGER_MILLISECONDS)) {
        const estimate = await post(apiUrl("estimate"), { at });
        if (estimate.ready) return estimate;
      }
    });
    if (!found) break;
    estimates.set(at, found);
    showOpinion();
  }
  isAsking = false;
}

function showOpinion() {
  const estimate = estimateHere();
  $$("#opinion .chance").forEach((row, seat) => {
    const chance = estimate?.chances?.[seat];
    row.hidden = !$("#opine").checked;
    row.querySelector("progress").value = chance ?? 0;
    write(row.querySelector("b"), chance === undefined ? (estimate ? "?" : "…") : `${Math.round(100 * chance)}%`);
  });
  showAdvice();
  ask();
}

$("#opine").checked = !isSilenced.get();
on("change", "#opine", (box) => {
  isSilenced.set(!box.checked);
  showOpinion();
});

const field = $("#comment input");
/** By position: what has been typed and not saved. */
const drafts = new Map();

function showComment() {
  if (!field) return;
  const move = entries.get(shown().position);
  const saved = move?.comment ?? "";
  if (drafts.get(move?.version)?.trim() === saved && document.activeElement !== field) drafts.delete(move.version);
  const text = drafts.get(move?.version) ?? saved;
  if (field.value !== text) field.value = text;
  for (const control of $("#comment").elements) control.disabled = !(move && isMove(move));
}

on("input", "#comment", () => drafts.set(shown().position, field.value));
on("submit", "#comment", (form, event) => {
  event.preventDefault();
  attempt(form, () => command("comments", { at: shown().position, text: field.value }));
});

function show() {
  showComment();
  showOpinion();
}

onChange(show);
show();
