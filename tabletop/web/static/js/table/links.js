// Links to hand on: the invitation, a position, and the private link that carries a seat.

import { morph } from "./parts.js";
import { attempt, pageUrl, post } from "./requests.js";
import { $, on, pause, shown, table } from "./state.js";

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // navigator.clipboard is missing on plain HTTP, where a server among friends often runs.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  await pause(2000);
  button.textContent = "Copy";
});

on("click", "#ask-share", () => {
  $("#position-link").value = `${table.link}?at=${shown().version}${table.reveal ? "&reveal=1" : ""}`;
  $("#share").showModal();
});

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
