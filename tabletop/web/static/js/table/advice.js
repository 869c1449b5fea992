// A line of play that is advised: in words under the board, and marked on it.

import { drawArrows } from "./arrows.js";
import { $, $$, onChange, write } from "./state.js";

const advisers = [];

/** An adviser gives a `lead` and the `actions`, or nothing when it has nothing to say. */
export function addAdviser(adviser) {
  advisers.push(adviser);
}

export const advice = () => ({ lead: "", actions: [], ...advisers.map((adviser) => adviser()).find(Boolean) });

export function showAdvice() {
  const { lead, actions } = advice();
  write($("#advice"), `${lead} ${actions.map(({ label }) => label).join("; ")}`.trim());
  const picks = actions.flatMap((action) => action.picks);
  for (const element of $$("#board [data-pick]")) {
    element.classList.toggle("hinted", picks.includes(element.dataset.pick));
  }
  drawArrows(actions);
}

new ResizeObserver(() => drawArrows(advice().actions)).observe($("#stage"));
onChange(showAdvice);
