// The header's button, which says what waits for the viewer besides the table on this page.

import { chime, markIcon, retitle } from "../js/alerts.js";
import "../js/live.js";
import { stored } from "../js/stored.js";

const REMEMBERED = 100;
const button = document.getElementById("next-game");
const seen = stored("localStorage", "tabletop-seen");
let before;

document.addEventListener("tabletop:inbox", ({ detail: { waiting, first, updates, here } }) => {
  // An update asks for no answer, so it stands until this browser has shown its table.
  const shown = updates.filter(({ id }) => id === here).map(({ id, text }) => id + text);
  const known = [...new Set([...shown, ...(seen.get() ?? [])])].slice(0, REMEMBERED);
  seen.set(known);
  const unseen = updates.filter(({ id, text }) => !known.includes(id + text));
  const [count, next] = [waiting + unseen.length, first ?? unseen[0]];
  markIcon("inbox", count);
  retitle({ count });
  button.hidden = !count;
  if (next) {
    button.href = `${button.dataset.tables}${next.id}`;
    button.firstElementChild.textContent = next.text;
    button.lastElementChild.textContent = count > 1 ? `+${count - 1}` : "";
  }
  if (count > before) chime();
  before = count;
});
