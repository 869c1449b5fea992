// On a shared device, the server sends no hand until its player says that they hold the device.

import { isConfirmed } from "./commands.js";
import { connect } from "./connection.js";
import { returnToPresent } from "./replay.js";
import { $, on, onChange, table, update } from "./state.js";

function lookAs(hand) {
  update({ hand });
  returnToPresent();
  $("#spoken").replaceChildren();
  connect(0);
}

/** Whether the cover has gone from one player to another by itself, as when a clock runs out. */
let hasMovedOn = false;

on("click", "#uncover", async () => {
  const seat = table.latest.covered;
  // Whoever taps may still be the player whom the cover named a moment ago.
  if (hasMovedOn && !(await isConfirmed(`The game has moved on. Are you ${$("#cover b").textContent}?`))) return;
  if (seat !== table.latest.covered) return;
  hasMovedOn = false;
  $("#board").focus({ preventScroll: true });
  lookAs(seat);
});

onChange(({ latest: { covered: before } }) => {
  const now = table.latest.covered;
  if (before !== null && now !== null && now !== before) hasMovedOn = true;
});

// Were the last player's name left in the query, their next turn would come uncovered.
onChange(() => {
  const isPassedOn = () => ![null, table.hand].includes(table.latest.covered) && table.hand !== null;
  if (isPassedOn()) queueMicrotask(() => isPassedOn() && lookAs(null));
});
