// A long game's page opens with its last moves. The rest are fetched when something needs them.

import { request } from "../request.js";
import { attempt, pageUrl } from "./requests.js";
import { $, onChange, table, update } from "./state.js";
import { recordEarlier } from "./tree.js";

let fetching = null;

async function fetchEarlier() {
  const frame = await attempt($("#replay"), () => request(pageUrl("frame", { after: 0 })));
  fetching = null;
  if (!frame) return;
  recordEarlier(frame.entries);
  update({ earlier: null });
}

/** Afterwards the page knows every move, unless `table.earlier` says that it still does not. */
export const loadEarlier = () => table.earlier && (fetching ??= fetchEarlier());

// Moves may be taken back past the first that the page knows.
onChange((before) => {
  const isBefore = ({ version }) => version <= table.earlier.version;
  if (table.earlier && table.live !== before.live && (table.live.position < table.earlier.version || table.live.entries.some(isBefore))) loadEarlier();
});
