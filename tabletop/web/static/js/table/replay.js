// Stepping through earlier positions. The address always links to the one on the board.

import { pause, request } from "../request.js";
import { isForSomethingElse } from "./board-keys.js";
import { connect } from "./connection.js";
import { loadEarlier } from "./earlier.js";
import { catchUp } from "./pacing.js";
import { attempt, pageUrl, viewing } from "./requests.js";
import { $, $$, on, onChange, table, update } from "./state.js";
import { lineThrough } from "./tree.js";

const AUTOPLAY_MILLISECONDS = 800;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

/** The version asked for, which may not have arrived yet; null for the present. */
let wanted = table.past?.version ?? null;
let isFetching = false;
let autoplay = null;

/** A position on the line that the buttons step along; null for the line of the present. */
let chosen = table.past?.position ?? null;

const positions = () => lineThrough(chosen ?? table.live.position);
const indexOf = (version) => positions().findLastIndex((each) => each <= (version ?? table.live.position));
/** How many come before the first of those. */
const unlisted = () => table.earlier?.positions ?? 0;
const isAtEnd = () => indexOf(wanted) >= positions().length - 1;

/** One request at a time, so that a dragged slider skips what it has passed. */
export async function goTo(version) {
  wanted = version === table.live.position ? null : version;
  // The present may move off a side line that is left chosen.
  if (wanted === null && !table.analysis) chosen = null;
  if (wanted === null) return update({ past: null });
  if (isFetching) return;
  isFetching = true;
  const [at, { reveal }] = [wanted, table];
  if (at < table.earlier?.version) await loadEarlier();
  const past = await attempt($("#replay"), () => request(pageUrl("frame", { at })));
  isFetching = false;
  if (!past) wanted = table.past?.version ?? null;
  else if (wanted !== null) update({ past });
  if (past && wanted !== null && (wanted !== at || reveal !== table.reveal)) await goTo(wanted);
}

/** Have the buttons step from this position, along its own line. */
export function aimAt(version) {
  stopAutoplay();
  wanted = chosen = version === table.live.position ? null : version;
}

export function visit(version) {
  aimAt(version);
  return goTo(version);
}

export function returnToPresent() {
  catchUp();
  visit(null);
}

async function step(name) {
  catchUp();
  if (table.earlier && (name === "first" || (name === "back" && indexOf(wanted) <= 0))) await loadEarlier();
  if (name === "last" && !table.analysis) chosen = null;
  const all = positions();
  const index = indexOf(wanted);
  const back = wanted === null || all[index] === wanted ? index - 1 : index;
  const to = { first: 0, back, forward: index + 1, last: all.length - 1 }[name];
  return goTo(all[Math.min(Math.max(to, 0), all.length - 1)] ?? null);
}

function stopAutoplay() {
  autoplay = null;
  $("#autoplay").setAttribute("aria-pressed", "false");
}

on("click", "#autoplay", async (button) => {
  if (autoplay) return stopAutoplay();
  const run = (autoplay = Symbol());
  button.setAttribute("aria-pressed", "true");
  await step(isAtEnd() ? "first" : "forward");
  while (!isAtEnd()) {
    await pause(AUTOPLAY_MILLISECONDS);
    if (autoplay !== run) return;
    await step("forward");
  }
  stopAutoplay();
});

on("click", "[data-step]", (button) => {
  stopAutoplay();
  step(button.dataset.step);
});

on("click", "[data-at]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(Number(link.dataset.at));
});

on("input", "#slider", async ({ valueAsNumber: index }) => {
  stopAutoplay();
  if (index < unlisted()) await loadEarlier();
  goTo(positions()[Math.max(index - unlisted(), 0)]);
});

on("change", "#reveal", (box) => {
  update({ reveal: box.checked });
  connect(0);
  goTo(wanted);
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.defaultPrevented || isForSomethingElse(event)) return;
  event.preventDefault();
  stopAutoplay();
  step(KEYS[event.key]);
});

let addressing;

function keepAddress() {
  const query = new URLSearchParams({ ...(table.past && { at: table.past.version }), ...viewing() });
  const search = String(query) && `?${query}`;
  if (search !== location.search) history.replaceState(null, "", location.pathname + search);
}

onChange(() => {
  const [last, index] = [positions().length - 1, indexOf(wanted)].map((each) => Math.max(each, 0) + unlisted());
  Object.assign($("#slider"), { max: last, value: index, ariaValueText: `${index} of ${last}` });
  for (const button of $$("#replay [data-step]")) {
    const { step: name } = button.dataset;
    const isAtItsEnd = name === "last" && !table.analysis ? !table.past : index === last;
    button.setAttribute("aria-disabled", ["first", "back"].includes(name) ? index === 0 : isAtItsEnd);
  }
  $("#resume").hidden = !table.past || table.live.status !== "playing";
  // Browsers limit how often the address may change.
  clearTimeout(addressing);
  addressing = setTimeout(keepAddress, 150);
});
