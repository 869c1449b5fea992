// Buttons and forms. `data-command` names a route of the API, and `data-post` one of the page's.

import { expectVersion } from "./connection.js";
import { apiUrl, attempt, pageUrl, post } from "./requests.js";
import { $, on, onChange, table } from "./state.js";

const pending = new Set();

/** A second press does nothing while the first is under way. */
async function once(name, place, work) {
  if (pending.has(name)) return;
  pending.add(name);
  await attempt(place, work);
  pending.delete(name);
}

async function command(name, body) {
  const answer = await post(apiUrl(name), body);
  expectVersion(answer.version);
}

function isConfirmed(question) {
  const dialog = $("#confirm");
  $("#question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => (dialog.onclose = () => done(dialog.returnValue === "yes")));
}

on("click", "button[data-command]", async (button) => {
  const { command: name, confirm } = button.dataset;
  const part = button.closest("[data-part]");
  if (confirm && !(await isConfirmed(confirm))) return;
  const answer = name === "offer" ? { accept: button.value === "accept" } : {};
  once(name, part, () => command(name, { version: table.live.version, ...answer }));
});

on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  const body = Object.fromEntries(new FormData(form));
  once(form.dataset.command, form, async () => {
    await command(form.dataset.command, body);
    const draft = form.elements.text;
    if (draft) draft.value = draft.value.replace(body.text, "");
  });
});

on("submit", "form[data-post]", (form, event) => {
  if (event.submitter.formMethod === "dialog") return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  once(form.dataset.post, form.lastElementChild, async () => {
    location.assign((await post(pageUrl(form.dataset.post), body)).url);
  });
});

on("click", "#ask-fork", () => {
  const { past, live } = table;
  $("#fork [name=at]").value = past?.version ?? live.playable;
  $("#fork").showModal();
});

onChange((before) => {
  const { rematch, seat } = table.live;
  if (rematch && !before.live.rematch && seat !== null) location.assign(`/tables/${rematch}`);
});
