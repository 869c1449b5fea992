// Showing others' steps one at a time, for as long as that keeps nobody waiting.

import { $$, table, update } from "./state.js";

const STEP_MILLISECONDS = 420;
const LONGEST_STEP = 3000;
const LONG_QUEUE = 12;

/** The frames after the one on show. */
const queue = [];
let lastMove = -Infinity;
let timer;

/** A frame brings only the parts that have changed. */
export function receive(frame) {
  const latest = { ...frame, parts: { ...table.latest.parts, ...frame.parts }, received: performance.now() };
  queue.push(latest);
  playOut({ latest });
}

/** End the animation, so that what the player does next is done to the table as it is. */
export function catchUp() {
  if (queue.length) show(queue.length);
}

function show(count, changes) {
  const frames = queue.splice(0, count);
  const live = { ...frames.at(-1), entries: frames.flatMap((frame) => frame.entries) };
  if (live.moved !== table.live.moved) lastMove = performance.now();
  update({ ...changes, live });
}

/** A board may ask for longer, as for a finished trick. */
const lingering = () => Math.max(STEP_MILLISECONDS, ...$$("#board [data-linger]").map(({ dataset }) => Math.min(Number(dataset.linger) || 0, LONGEST_STEP)));

function playOut(changes) {
  clearTimeout(timer);
  if (!queue.length) return;
  const [next, { seat, clocks }] = [queue[0], queue.at(-1)];
  const costsTime = clocks.running.includes(seat);
  if (costsTime || document.hidden || table.past || table.analysis || queue.length > LONG_QUEUE) return show(queue.length, changes);
  const isOthers = next.moved !== table.live.moved && (seat === null || next.mover !== seat);
  const wait = isOthers ? lastMove + lingering() - performance.now() : 0;
  if (wait > 0) {
    timer = setTimeout(playOut, wait);
    if (changes) update(changes);
  } else {
    show(1, changes);
    playOut();
  }
}

// A click is heard last, once its own listener has read what it was aimed at.
addEventListener("click", catchUp);
addEventListener("keydown", ({ target }) => target.closest("input") || catchUp(), { capture: true });
