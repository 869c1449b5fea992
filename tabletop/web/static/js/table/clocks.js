// The clocks tick here between frames. Only the server says when time has run out.

import { $$, onChange, table } from "./state.js";

const LOW_MILLISECONDS = 20_000;

function reading(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  const padded = (count) => String(count % 60).padStart(2, "0");
  if (days) return hours % 24 ? `${days}d ${hours % 24}h` : `${days}d`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

function tick() {
  const { left, running } = table.past?.clocks ?? table.live.clocks;
  for (const clock of $$("#players [data-clock]")) {
    const seat = Number(clock.dataset.clock);
    const isRunning = running.includes(seat);
    const time = Math.max(left[seat] - (isRunning ? performance.now() - table.live.received : 0), 0);
    if (clock.textContent !== reading(time)) clock.textContent = reading(time);
    clock.classList.toggle("running", isRunning);
    clock.classList.toggle("low", time < LOW_MILLISECONDS);
  }
}

onChange(tick);
if (table.live.clocks.left.length) setInterval(tick, 200);
