// The board editor. An edit's first pick is its tool, which stays in hand; the address is the position.

import { ask, show } from "./board.js";
import { clearPicks, pick } from "../js/table/picking.js";
import { $, $$, on, table } from "../js/table/state.js";

let tool = table.live.legal.find(({ picks }) => picks.length > 1)?.picks[0];
/** Quick taps are all kept, and each edit is made to the result of the last. */
let edits = Promise.resolve();

function takeUpTool() {
  clearPicks();
  if (tool) pick(tool, { completing: false });
}

on("played", "#board", (_, { detail: { action, picks } }) => {
  tool = picks.length > 1 ? picks[0] : ($("#choices .picked")?.dataset.pick ?? tool);
  takeUpTool();
  edits = edits.then(async () => {
    const frame = await ask("frame", { position: table.live.code, edit: action });
    if (!frame) return;
    show(frame);
    history.replaceState(null, "", `?position=${frame.code}`);
  });
});

// With a tool in hand every square is a target, and marking them all would only hide the position.
const unmark = () => $$("#board .target").forEach((each) => each.classList.remove("target"));
new MutationObserver(unmark).observe($("#board"), { subtree: true, attributeFilter: ["class"] });

takeUpTool();
