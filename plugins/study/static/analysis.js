// An analysis: moves at any position, comments on them, and the bot's opinion as you go.

import { pause } from "../js/request.js";
import { stored } from "../js/stored.js";
import { addAdviser, showAdvice } from "../js/table/advice.js";
import { command } from "../js/table/commands.js";
import { visit } from "../js/table/replay.js";
import { apiUrl, attempt, post } from "../js/table/requests.js";
import { $, $$, on, onChange, shown, table, update, write } from "../js/table/state.js";
import { entries, isMove } from "../js/table/tree.js";
import "./variations.js";

/** Positions that are stepped past more quickly than this are not asked about. */
const LINGER_MILLISECONDS = 300;

on("played", "#board", async (_, { detail: action }) => {
  const at = shown().position;
  update({ trying: action });
  const reached = await attempt($("#under-board"), () => command("variations", { at, action: action.action }));
  if (reached) await visit(reached.version);
  update({ trying: null });
});

const isSilenced = stored("localStorage", "tabletop no opinion");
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
/** By position: the `text` that was typed, until the move list has it, and whether it `isSent`. */
const drafts = new Map();

function showComment() {
  if (!field) return;
  const move = entries.get(shown().position);
  const saved = move?.comment ?? "";
  const draft = drafts.get(move?.version);
  if (draft?.isSent && draft.text.trim() === saved) drafts.delete(move.version);
  const text = draft?.text ?? saved;
  if (field.value !== text) field.value = text;
  field.disabled = !(move && isMove(move));
}

/** There is no button to forget: a comment is saved as soon as its writer turns to anything else. */
function saveComments() {
  for (const [at, draft] of drafts) {
    if (draft.isSent) continue;
    draft.isSent = true;
    attempt($("#comment"), () => command("comments", { at, text: draft.text })).then((saved) => (draft.isSent = Boolean(saved)));
  }
}

on("input", "#comment", () => drafts.set(shown().position, { text: field.value }));
on("focusout", "#comment", saveComments);
document.addEventListener("visibilitychange", saveComments);
onChange((before) => shown().position !== shown(before).position && saveComments());
on("submit", "#comment", (_, event) => {
  event.preventDefault();
  saveComments();
});

function show() {
  showComment();
  showOpinion();
}

onChange(show);
show();
