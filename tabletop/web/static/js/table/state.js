// What the page knows. Commands speak of the `latest` frame, whichever one is on the board.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

const given = JSON.parse($("#frames").textContent);
given.latest.received = performance.now();

export const table = {
  /** See table.html. Of these, `latest`, `reveal` and the replay's `past` frame change. */
  ...given,
  /** The frame on show, which trails the latest while others' steps are played out. */
  live: given.latest,
  /** In a long game, the `version` up to which the move list is left out, with its `turns` and `positions`. */
  earlier: given.latest.earlier ?? null,
  /** The action that is on its way to the server. */
  sending: null,
  /** The same for an action that is tried at an earlier position, or in an analysis. */
  trying: null,
  /** When the connection was found to be lost; null while it holds. */
  lost: null,
};

const listeners = [];

/** The frame whose position is on the board. */
export const shown = (state = table) => state.past ?? state.live;

/** The action that the board does not show yet, if there is one. */
export function inFlight({ sending, trying, live } = table) {
  const isShown = sending?.question !== live.question || live.version >= sending?.landed;
  return isShown ? trying : sending;
}

/** After each change, the listener gets the state as it was before. */
export function onChange(listener) {
  listeners.push(listener);
}

export function update(changes) {
  const before = { ...table };
  Object.assign(table, changes);
  for (const listener of listeners) listener(before);
}

/** Listen for an event on whatever matches the selector, now or later. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

export const create = (name, properties) => Object.assign(document.createElement(name), properties);

/** Writing the same words again would have a screen reader repeat them. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
