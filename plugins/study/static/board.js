// A board with no table behind it, shown and picked on by the table's own modules.

import { request } from "../js/request.js";
import "../js/table/parts.js";
import "../js/table/picking.js";
import "../js/table/reasons.js";
import "../js/table/marks.js";
import "../js/table/board-keys.js";
import { attempt } from "../js/table/requests.js";
import { $, update } from "../js/table/state.js";

export const show = (frame) => update({ latest: frame, live: frame, sending: null });

/** The answer of a route under this page's, or nothing if the reader has been told why not. */
export const ask = (route, query) =>
  attempt($("#under-board"), () => request(`${location.pathname}/${route}?${new URLSearchParams(query)}`));

update({});
