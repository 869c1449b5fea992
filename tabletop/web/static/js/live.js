// The stream of any page but a table's: its live part, if it has one, and what extensions watch.

import { request } from "./request.js";
import { follow } from "./stream.js";

const part = document.querySelector("[data-live]");
const show = (html) => Idiomorph.morph(part, html, { morphStyle: "innerHTML", ignoreActiveValue: true });

function open() {
  let rows = [];
  // Each piece is a new row, or the start and the end of a run of the rows before.
  function patch(pieces) {
    rows = pieces.flatMap((piece) => (Array.isArray(piece) ? rows.slice(...piece) : piece));
    show(rows.join(""));
  }
  return { url: part?.dataset.live ?? document.body.dataset.stream, events: { part: patch } };
}

async function poll() {
  const url = new URL(part.dataset.live, location);
  url.searchParams.set("once", 1);
  const html = await request(url);
  return () => show(html);
}

if (part || document.body.dataset.stream) follow({ open, poll: part && poll }).connect();
