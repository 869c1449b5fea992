// Receiving frames, and showing them at a pace that can be followed.

import { backOff, pageUrl, Refusal, reportTrouble, request } from "./requests.js";
import { pause, table, update } from "./state.js";

const STEP_MILLISECONDS = 420;
const LONG_QUEUE = 12;
const POLL_MILLISECONDS = 4000;
const OVERDUE_MILLISECONDS = 2500;

const queue = [];
let received = table.live.version;
let lastMove = 0;
let source = null;
let era = 0;
let failures = 0;

/** Start afresh. A hidden tab polls, since a browser allows only six streams to one server. */
export function connect(after = received) {
  source?.close();
  const mine = ++era;
  if (document.hidden) return poll(mine, after);
  source = new EventSource(pageUrl("stream", { after }));
  source.addEventListener("frame", ({ data }) => {
    failures = 0;
    reportTrouble("stream", "");
    receive(JSON.parse(data));
  });
  // EventSource would try again by itself after a cut, but not after a 503.
  source.addEventListener("error", async () => {
    source.close();
    await backOff(failures++);
    poll(mine, after);
  });
}

async function poll(mine, after) {
  if (mine !== era) return;
  try {
    const frame = await request(pageUrl("frame", { after: after && received }));
    if (mine !== era) return;
    if (frame) receive(frame);
    reportTrouble("stream", "");
  } catch (error) {
    const lost = "Connection lost. Reconnecting…";
    if (mine === era) reportTrouble("stream", error instanceof Refusal ? error.message : lost);
  }
  if (document.hidden) await pause(POLL_MILLISECONDS);
  if (mine === era) connect();
}

/** A stream can die in silence. That shows when a version that a command made does not come. */
export function expectVersion(version) {
  setTimeout(() => received < version && connect(), OVERDUE_MILLISECONDS);
}

function receive(frame) {
  // Other rules come with other stylesheets.
  if (frame.setup !== table.live.setup) return location.reload();
  received = frame.version;
  if (queue.push({ ...frame, received: performance.now() }) === 1) playOut();
}

async function playOut() {
  while (queue.length) {
    const [frame] = queue;
    if (frame.moved !== table.live.moved) {
      const isOwn = frame.seat !== null && frame.mover === frame.seat;
      const hurry = isOwn || document.hidden || table.past || queue.length > LONG_QUEUE;
      if (!hurry) await pause(lastMove + STEP_MILLISECONDS - performance.now());
      lastMove = performance.now();
    }
    queue.shift();
    update({ live: { ...frame, parts: { ...table.live.parts, ...frame.parts } } });
  }
}

document.addEventListener("visibilitychange", () => connect());
addEventListener("online", () => connect());
addEventListener("offline", () => connect());
