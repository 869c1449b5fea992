// Keeping a part of the page current.

import { announce } from "./watched.js";

const POLL_MILLISECONDS = 10_000;
const RETRY_MILLISECONDS = 2000;
/** The server pings every three seconds. */
const SILENCE_MILLISECONDS = 8000;

const part = document.querySelector("[data-live]");
let source, timer;

function take({ html, watched }) {
  Idiomorph.morph(part, html, { morphStyle: "innerHTML", ignoreActiveValue: true });
  announce(watched);
}

function again(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

/** A hidden tab polls, since a browser allows only six streams to one server. */
function connect() {
  source?.close();
  const url = new URL(part.dataset.live, location);
  if (document.hidden) {
    url.searchParams.set("once", 1);
    const asked = fetch(url, { headers: { Accept: "application/json" } });
    asked.then((answer) => answer.ok && answer.json().then(take)).catch(() => {});
    return again(POLL_MILLISECONDS);
  }
  source = new EventSource(url);
  source.addEventListener("ping", () => again(SILENCE_MILLISECONDS));
  source.addEventListener("watched", ({ data }) => announce(JSON.parse(data)));
  source.addEventListener("part", ({ data }) => {
    again(SILENCE_MILLISECONDS);
    take(JSON.parse(data));
  });
  source.addEventListener("error", () => {
    source.close();
    again(RETRY_MILLISECONDS);
  });
  again(SILENCE_MILLISECONDS);
}

if (part) {
  connect();
  document.addEventListener("visibilitychange", connect);
}
