// A line of play that is advised: in words under the board, and marked on it.

import { centreOf } from "./board-keys.js";
import { carrier } from "./picking.js";
import { $, $$, onChange, shown, write } from "./state.js";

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

/** From each pick of an action to its next. */
function drawArrows(actions) {
  const overlay = $("#arrows");
  const { x, y } = overlay.getBoundingClientRect();
  const paths = actions.flatMap(({ picks }) => {
    // What follows the button of a choice is some things to choose, and no path.
    if (shown().legal.some(({ choice }) => choice?.kind === "choose" && choice.verb === picks[0])) return [];
    const stops = picks.map(carrier).filter((element) => element?.getClientRects().length);
    return stops.slice(1).map((stop, index) => {
      const [[fromX, fromY], [toX, toY]] = [centreOf(stops[index]), centreOf(stop)];
      return arrow(fromX - x, fromY - y, toX - fromX, toY - fromY, overlay.clientWidth / 80);
    });
  });
  overlay.replaceChildren(...paths);
}

function arrow(x, y, dx, dy, width) {
  const [tip, half] = [Math.hypot(dx, dy) - width, width / 2];
  const neck = tip - 2.4 * width;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const outline = `M${width} ${-half}H${neck}V${-3 * half}L${tip} 0L${neck} ${3 * half}V${half}H${width}z`;
  path.setAttribute("d", outline);
  path.setAttribute("transform", `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`);
  return path;
}

new ResizeObserver(() => drawArrows(advice().actions)).observe($("#stage"));
onChange(showAdvice);
