// A board with no table behind it, shown and picked on by the table's own modules.

import "../table/parts.js";
import "../table/picking.js";
import "../table/marks.js";
import "../table/board-keys.js";
import { attempt, request } from "../table/requests.js";
import { $, update } from "../table/state.js";

export const show = (frame) => update({ latest: frame, live: frame, sending: null });

/** The answer of a route under this page's, or nothing if the reader has been told why not. */
export const ask = (route, query) =>
  attempt($("#under-board"), () => request(`${location.pathname}/${route}?${new URLSearchParams(query)}`));

update({});
