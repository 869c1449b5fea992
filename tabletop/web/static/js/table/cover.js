// On a shared device, the server sends no hand until its player says that they hold the device.

import { connect } from "./connection.js";
import { returnToPresent } from "./replay.js";
import { $, on, onChange, table, update } from "./state.js";

function lookAs(hand) {
  update({ hand });
  returnToPresent();
  $("#spoken").replaceChildren();
  connect(0);
}

on("click", "#uncover", () => {
  $("#board").focus({ preventScroll: true });
  lookAs(table.latest.covered);
});

// Were the last player's name left in the query, their next turn would come uncovered.
onChange(() => {
  const isPassedOn = () => ![null, table.hand].includes(table.latest.covered) && table.hand !== null;
  if (isPassedOn()) queueMicrotask(() => isPassedOn() && lookAs(null));
});
