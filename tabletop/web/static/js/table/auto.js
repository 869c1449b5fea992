// A standing answer, such as "Pass for me". The server plays it, so the page may be closed.

import { command } from "./commands.js";
import { attempt } from "./requests.js";
import { $, $$, on, onChange, table } from "./state.js";

/** The `action` last asked for, and the `version` that has it once the server has answered. */
let asked = null;
let outbox = Promise.resolve();

function tick() {
  if (asked?.version <= table.latest.version) asked = null;
  const standing = asked ? asked.action : table.latest.auto;
  for (const box of $$("#board [data-auto]")) box.checked = box.dataset.auto === standing;
}

on("change", "#board [data-auto]", (box) => {
  const mine = (asked = { action: box.checked ? box.dataset.auto : null });
  outbox = outbox.then(async () => {
    const answer = await attempt($("#under-board"), () => command("auto", { action: mine.action }));
    mine.version = answer?.version ?? 0;
    tick();
  });
});

onChange(tick);
