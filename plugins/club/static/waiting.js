// Saying how many games are waiting for the viewer, besides the one on this page.

import { chime, markIcon } from "../js/alerts.js";

const title = document.title;
const next = document.getElementById("next-game");
let before;

document.addEventListener("tabletop:inbox", ({ detail: { waiting, next: id } }) => {
  markIcon("inbox", waiting);
  if (next) {
    next.hidden = !waiting;
    next.href = new URL(id, location);
    next.textContent = waiting > 1 ? `Next game (${waiting})` : "Next game";
  } else {
    document.title = waiting ? `(${waiting}) ${title}` : title;
    if (waiting > before) chime();
  }
  before = waiting;
});
