// A standing answer, such as "Pass for me".

import { pick } from "./picking.js";
import { $$, inFlight, on, onChange, table } from "./state.js";
import { stored } from "./stored.js";

const choice = (box) => stored("localStorage", `${table.id} auto ${box.dataset.auto}`);

function playAutomatically() {
  for (const box of $$("#board [data-auto]")) {
    box.checked = Boolean(choice(box).get());
    const [only, another] = inFlight() ? [] : table.live.legal;
    if (box.checked && !another && only?.action === box.dataset.auto) pick(only.picks[0]);
  }
}

on("change", "#board [data-auto]", (box) => {
  choice(box).set(box.checked);
  playAutomatically();
});

onChange(() => setTimeout(playAutomatically));
