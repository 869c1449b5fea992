// What the page knows: the `live` frame, and a `past` one while the replay shows it.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export const table = JSON.parse($("#frames").textContent);
table.live.received = performance.now();

const listeners = [];

/** The frame whose position is on the board. */
export const shown = (state = table) => state.past ?? state.live;

/** After each change, the listener gets the state as it was before. */
export function onChange(listener) {
  listeners.push(listener);
}

export function update(changes) {
  const before = { ...table };
  Object.assign(table, changes);
  for (const listener of listeners) listener(before);
}

/** Listen for an event on whatever matches the selector, now or after a swap. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
