// The page's one stream: keeping it open, and saying so when it is dead.

import { reportTrouble } from "./alerts.js";
import { backOff, pause, request } from "./request.js";

const POLL_MILLISECONDS = 4000;
/** The server pings every three seconds, so this is two missed pings. */
const SILENCE_MILLISECONDS = 7000;
const LOST = "Connection lost. Reconnecting…";

/** Passes on to extensions' scripts what their watchers have sent. */
function announce(events) {
  for (const [name, detail] of events) document.dispatchEvent(new CustomEvent(`tabletop:${name}`, { detail }));
}

/**
 * Both callbacks get the `argument` of `connect`.
 * `open(argument)` gives the stream's `url` and the handlers of its `events`. `poll(argument)` catches up
 * without a stream, and may give a function that applies what it has learned.
 */
export function follow({ open, poll, onTrouble }) {
  let source, watchdog;
  /** Whatever was begun before the last one is out of date. */
  let hangUps = 0;
  let failures = 0;
  let isWatched = true;

  /** Start afresh. A hidden tab polls, since a browser allows only six streams to one server. */
  function connect(argument) {
    const mine = hangUp();
    if (document.hidden) return catchUp(mine, argument);
    const { url, events } = open(argument);
    source = new EventSource(url);
    source.addEventListener("ping", ({ data: whyNobodyCanMove }) => hear(whyNobodyCanMove));
    for (const [name, take] of Object.entries({ ...events, watched: announce })) {
      source.addEventListener(name, ({ data }) => {
        hear("");
        take(JSON.parse(data));
      });
    }
    // EventSource would try again by itself after a cut, but not after a 503.
    source.addEventListener("error", async () => {
      const next = hangUp();
      await backOff(failures++);
      catchUp(next, argument);
    });
    listen();
  }

  function hangUp() {
    source?.close();
    clearTimeout(watchdog);
    return ++hangUps;
  }

  function hear(trouble) {
    failures = 0;
    listen();
    setTrouble(trouble);
  }

  /** A stream can die without closing. */
  function listen() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      setTrouble(LOST);
      catchUp(hangUp());
    }, SILENCE_MILLISECONDS);
  }

  async function catchUp(mine, argument) {
    if (mine !== hangUps) return;
    try {
      const apply = await poll?.(argument);
      const watched = (document.hidden && isWatched) || !poll ? await request(document.body.dataset.watched) : [];
      if (mine !== hangUps) return;
      setTrouble("");
      apply?.();
      if (watched) announce(watched);
      else isWatched = false;
    } catch (error) {
      if (mine !== hangUps) return;
      if (error.status === 401 && (await isShutOut())) return location.replace(location.pathname + location.search);
      setTrouble(error.detail ?? LOST);
    }
    if (document.hidden) await pause(POLL_MILLISECONDS);
    if (mine === hangUps) connect();
  }

  function setTrouble(text) {
    reportTrouble("stream", text);
    onTrouble?.(text);
  }

  document.addEventListener("visibilitychange", () => connect());
  addEventListener("online", () => connect());
  addEventListener("offline", () => connect());
  return { connect, hangUp };
}

/** A page that a stranger may see would otherwise load itself for ever. */
const isShutOut = () =>
  fetch(location, { method: "HEAD" }).then(
    (answer) => answer.status === 401,
    () => false,
  );
