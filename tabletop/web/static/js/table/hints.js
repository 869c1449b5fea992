// Hints, and the line that was on the board when this table was played on from another.

import { pause } from "../request.js";
import { stored } from "../stored.js";
import { addAdviser, advice, showAdvice } from "./advice.js";
import { returnToPresent } from "./replay.js";
import { apiUrl, attempt, post } from "./requests.js";
import { $, on, onChange, table } from "./state.js";

const handedOn = (path) => stored("sessionStorage", `tabletop ${path} line`);

/** The `actions` advised for a `question`; null while they are being worked out. */
let hint = null;

if (handedOn(location.pathname).get()?.length) {
  hint = { question: table.live.question, actions: handedOn(location.pathname).get() };
  handedOn(location.pathname).set(null);
}

on("leaving", "#fork", (_, { detail: path }) => table.past && handedOn(path).set(advice().actions));

addAdviser(() => {
  if (table.past || !hint || hint.question !== table.live.question) return;
  if (!hint.actions) return { lead: "Thinking of a hint…" };
  if (!hint.actions.length) return { lead: "No hint was found." };
  const first = hint.actions[0].action;
  const isPlayable = table.live.legal.some(({ action, choice }) => action === first || choice?.verb === first.split(" ")[0]);
  return isPlayable && { lead: "Hint:", actions: hint.actions };
});

on("click", "#hint", async () => {
  returnToPresent();
  const asked = (hint = { question: table.live.question, actions: null });
  showAdvice();
  await attempt($("#controls"), async () => {
    while (hint === asked && asked.question === table.live.question && !asked.actions) {
      const { ready, actions } = await post(apiUrl("hint"));
      if (ready) asked.actions = actions;
      else await pause(300);
    }
  });
  if (hint === asked && !asked.actions) hint = null;
  showAdvice();
});

/** A hint for a whole combination stays up for as long as it is followed. */
on("played", "#board", (_, { detail: { action } }) => {
  const isFollowed = hint?.question === table.live.question && hint.actions?.[0]?.action === action;
  hint = isFollowed && hint.actions.length > 1 ? { actions: hint.actions.slice(1) } : null;
});

onChange((before) => {
  if (!hint || table.live.moved === before.live.moved) return;
  hint.question ??= table.live.question ?? 0;
  showAdvice();
});
