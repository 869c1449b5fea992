// Playing a lesson. The server judges each attempt from all of its actions.

import "../js/table/taps.js";
import { ask, show } from "./board.js";
import "../js/table/dragging.js";
import "../js/table/sliding.js";
import { drawArrows } from "../js/table/arrows.js";
import { carrier, clearPicks } from "../js/table/picking.js";
import { $, $$, on, onChange, pause, table, update, write } from "../js/table/state.js";
import { stored } from "../js/table/stored.js";

const REPLY_MILLISECONDS = 700;

const start = table.live;
const solved = stored("localStorage", "lessons solved");
let played = [];

on("played", "#board", async (_, { detail: action }) => {
  const tried = (played = [...played, action.action]);
  update({ sending: { ...action, question: table.live.question } });
  const frames = await ask("frames", tried.map((each) => ["played", each]));
  if (!frames && played === tried) {
    played = tried.slice(0, -1);
    update({ sending: null });
  }
  for (const [index, frame] of (frames ?? []).entries()) {
    if (index) await pause(REPLY_MILLISECONDS);
    if (played === tried) show(frame);
  }
});

on("click", "#again", () => {
  played = [];
  show(start);
  clearPicks();
});

function advise(action, words) {
  for (const element of $$("#board .hinted")) element.classList.remove("hinted");
  for (const pick of action?.picks ?? []) carrier(pick)?.classList.add("hinted");
  drawArrows(action ? [action] : []);
  write($("#advice"), words);
}

on("click", "#hint", () => {
  const { hint, legal } = table.live;
  if (legal.length) advise(hint, hint?.label ?? "You have left the lesson's line. Play on, or start again.");
});

function tickSolved() {
  const paths = new Set(solved.get());
  if (table.live.verdict === "solved") solved.set([...paths.add(location.pathname)]);
  for (const link of $$("#more li a")) link.classList.toggle("done", paths.has(link.pathname));
}

onChange(() => {
  advise(null, "");
  tickSolved();
});
tickSolved();
