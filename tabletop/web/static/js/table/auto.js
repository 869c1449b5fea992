// A standing answer, such as "Pass for me". The server plays it, so the page may be closed.

import { command } from "./commands.js";
import { attempt } from "./requests.js";
import { $, $$, on, onChange, table, write } from "./state.js";

/** The `action` last asked for, and the `version` that has it once the server has answered. */
let asked = null;
let outbox = Promise.resolve();
/** The `action` that is switched off for one `question`, while its player thinks. */
let held = null;
let timer;

const standing = () => (asked ? asked.action : table.latest.auto);

function set(action) {
  const mine = (asked = { action });
  outbox = outbox.then(async () => {
    const answer = await attempt($("#under-board"), () => command("auto", { action }));
    mine.version = answer?.version ?? 0;
    show();
  });
  show();
}

function show() {
  if (asked?.version <= table.latest.version) asked = null;
  for (const box of $$("#board [data-auto]")) box.checked = box.dataset.auto === (held?.action ?? standing());
  const { auto_in: delay, received, legal } = table.latest;
  const action = delay > 0 && legal.find((each) => each.action === standing());
  const seconds = Math.max(Math.ceil((received + delay - performance.now()) / 1000), 1);
  $("#countdown").hidden = !action;
  clearTimeout(timer);
  if (!action) return;
  write($("#countdown b"), `${action.label} in ${seconds} s`);
  timer = setTimeout(show, 200);
}

on("change", "#board [data-auto]", (box) => {
  held = null;
  set(box.checked ? box.dataset.auto : null);
});

// Anyone can wait, whatever they hold, so a late answer does not show that there was a choice.
on("click", "#countdown button, #board [data-confirm].picked", () => {
  if ($("#countdown").hidden) return;
  held = { action: standing(), question: table.latest.question };
  set(null);
});

onChange(() => {
  if (held && held.question !== table.latest.question) {
    const { action } = held;
    held = null;
    if (table.latest.status === "playing") set(action);
  }
  show();
});
