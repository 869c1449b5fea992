// Taking the position on the board elsewhere: as a link, or as an analysis.

import { viewing } from "../js/table/requests.js";
import { $, on, shown, table } from "../js/table/state.js";

on("click", "#ask-share", () => {
  const [{ version, position }, query] = [shown(), new URLSearchParams(viewing())];
  if (table.analysis) query.set("at", position);
  const path = table.analysis ? "" : `/positions/${version}`;
  $("#position-link").value = `${table.link}${path}${String(query) && `?${query}`}`;
  $("#share").showModal();
});

on("formdata", '[data-post="analyse"]', (_, { formData }) => {
  formData.set("at", shown().position);
  formData.set("facing", table.latest.seat ?? table.facing);
});
