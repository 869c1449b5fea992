// Receiving frames, and noticing when they have stopped coming.

import { announce } from "../watched.js";
import "./calls.js";
import { reportTrouble } from "./messages.js";
import { receive } from "./pacing.js";
import { patcher } from "./patches.js";
import { Away, backOff, pageUrl, Refusal, request } from "./requests.js";
import { pause, table, update } from "./state.js";

const POLL_MILLISECONDS = 4000;
const OVERDUE_MILLISECONDS = 2500;
/** The server pings every three seconds, so this is two missed pings. */
const SILENCE_MILLISECONDS = 7000;
const LOST = "Connection lost. Reconnecting…";

let source = null;
let watchdog;
/** Whatever was begun before the last one is out of date. */
let hangUps = 0;
let failures = 0;

/** Start afresh. A hidden tab polls, since a browser allows only six streams to one server. */
export function connect(after = table.latest.version) {
  const mine = hangUp();
  if (document.hidden) return poll(mine, after);
  const { parts, digest: held = "" } = table.latest;
  const whole = patcher(parts);
  source = new EventSource(pageUrl("stream", { after, held }));
  source.addEventListener("ping", ({ data: whyNobodyCanMove }) => {
    listen();
    setTrouble(whyNobodyCanMove);
  });
  source.addEventListener("watched", ({ data }) => announce(JSON.parse(data)));
  source.addEventListener("frame", ({ data }) => {
    failures = 0;
    listen();
    take(whole(JSON.parse(data)));
  });
  // EventSource would try again by itself after a cut, but not after a 503.
  source.addEventListener("error", async () => {
    const next = hangUp();
    await backOff(failures++);
    poll(next, after);
  });
  listen();
}

function hangUp() {
  source?.close();
  clearTimeout(watchdog);
  return ++hangUps;
}

/** A stream can die without closing. */
function listen() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    setTrouble(LOST);
    poll(hangUp(), table.latest.version);
  }, SILENCE_MILLISECONDS);
}

async function poll(mine, after) {
  if (mine !== hangUps) return;
  try {
    const frame = await request(pageUrl("frame", { after: after && table.latest.version }));
    if (mine !== hangUps) return;
    take(frame);
  } catch (error) {
    if (mine !== hangUps) return;
    setTrouble(error instanceof Refusal || error instanceof Away ? error.message || LOST : LOST);
  }
  if (document.hidden) await pause(POLL_MILLISECONDS);
  if (mine === hangUps) connect();
}

function take(frame) {
  // Other rules come with other stylesheets.
  if (frame && frame.setup !== table.latest.setup) {
    hangUp();
    return location.reload();
  }
  if (frame) receive(frame);
  setTrouble("");
}

function setTrouble(text) {
  reportTrouble("stream", text);
  if (Boolean(text) !== (table.lost !== null)) update({ lost: text ? performance.now() : null });
}

/** A version that a command made shows a dead stream sooner than its silence would. */
export function expectVersion(version) {
  setTimeout(() => table.latest.version < version && connect(), OVERDUE_MILLISECONDS);
}

document.addEventListener("visibilitychange", () => connect());
addEventListener("online", () => connect());
addEventListener("offline", () => connect());
