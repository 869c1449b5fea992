// Playing a lesson. The server judges each attempt from all of its actions.

import { pause } from "../js/request.js";
import { stored } from "../js/stored.js";
import "../js/table/taps.js";
import { ask, show } from "./board.js";
import "../js/table/dragging.js";
import "../js/table/sliding.js";
import { addAdviser, showAdvice } from "../js/table/advice.js";
import { clearPicks } from "../js/table/picking.js";
import { $$, on, onChange, table, update } from "../js/table/state.js";

const REPLY_MILLISECONDS = 700;

const start = table.live;
const solved = stored("localStorage", "tabletop lessons solved");
let played = [];
let isHinted = false;

on("played", "#board", async (_, { detail: action }) => {
  const tried = (played = [...played, action.action]);
  isHinted = false;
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
  isHinted = false;
  show(start);
  clearPicks();
});

addAdviser(() => {
  const { hint, legal } = table.live;
  if (isHinted && legal.length) return hint ? { actions: [hint] } : { lead: "You have left the lesson's line. Play on, or start again." };
});

on("click", "#hint", () => {
  isHinted = true;
  showAdvice();
});

function tickSolved() {
  const paths = new Set(solved.get());
  if (table.live.verdict === "solved") solved.set([...paths.add(location.pathname)]);
  for (const link of $$("#more li a")) link.classList.toggle("done", paths.has(link.pathname));
}

onChange(tickSolved);
tickSolved();
