// Links to hand on: the invitation, and the private link that carries a seat.

import "../copying.js";
import { morph } from "./parts.js";
import { attempt, pageUrl, post } from "./requests.js";
import { $, on } from "./state.js";

on("click", "#ask-device", () =>
  attempt($("#copies"), async () => {
    if (!$("#private-link")) morph($("#device-link"), (await post(pageUrl("private-link"))).html);
    $("#device").showModal();
  }),
);

function claimSeat() {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  attempt($("#status"), async () => {
    location.replace((await post(pageUrl("carry"), new URLSearchParams({ token }))).url);
  });
}

addEventListener("hashchange", claimSeat);
claimSeat();
