// The clocks tick here between frames. Only the server says when time has run out, so none ticks to zero.

import { $$, onChange, table, write } from "./state.js";

const LOW_MILLISECONDS = 20_000;

function reading(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  const padded = (count) => String(count % 60).padStart(2, "0");
  if (days) return hours % 24 ? `${days}d ${hours % 24}h` : `${days}d`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

function tick() {
  const { left, running } = table.past?.clocks ?? table.latest.clocks;
  // With no connection the page cannot know what is being charged, so its clocks stand still.
  const elapsed = (table.lost ?? performance.now()) - table.latest.received;
  for (const clock of $$("#players [data-clock]")) {
    const seat = Number(clock.dataset.clock);
    const isRunning = running.includes(seat);
    const time = isRunning ? Math.max(left[seat] - Math.max(elapsed, 0), Math.min(left[seat], 1)) : left[seat];
    write(clock, reading(time));
    clock.classList.toggle("running", isRunning && table.lost === null);
    clock.classList.toggle("low", time < LOW_MILLISECONDS);
  }
}

onChange(tick);
if (table.latest.clocks.left.length) setInterval(tick, 200);
