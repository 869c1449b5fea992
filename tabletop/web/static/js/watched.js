// Passing on to extensions' scripts what their watchers have sent over the page's stream.

export function announce(events = []) {
  for (const [name, detail] of events) document.dispatchEvent(new CustomEvent(`tabletop:${name}`, { detail }));
}
