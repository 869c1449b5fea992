// Buttons and forms. `data-command` names a route of the API, and `data-post` one of the page's.

import { request } from "../request.js";
import { expectVersion } from "./connection.js";
import { returnToPresent, visit } from "./replay.js";
import { apiUrl, attempt, pageUrl, post } from "./requests.js";
import { $, on, onChange, table } from "./state.js";

const MOST_TRIES = 12;

const pending = new Set();

/** A second press does nothing while the first is under way. */
async function once(name, place, work) {
  if (pending.has(name)) return;
  pending.add(name);
  await attempt(place, work);
  pending.delete(name);
}

export async function command(name, body) {
  const answer = await post(apiUrl(name), body);
  expectVersion(answer.version);
  return answer;
}

/** For a command that means the same however far the others have moved on, as Undo does. */
async function insist(name, version, tries = 1) {
  try {
    await command(name, { version });
  } catch (error) {
    if (error.code !== "stale" || tries === MOST_TRIES) throw error;
    await insist(name, (await request(apiUrl())).version, tries + 1);
  }
}

export function isConfirmed(question) {
  const dialog = $("#confirm");
  $("#confirm-title").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => (dialog.onclose = () => done(dialog.returnValue === "yes")));
}

on("click", "button[data-command]", async (button) => {
  const { command: name, confirm, insistent } = button.dataset;
  const part = button.closest("[data-part]");
  const answer = name === "offer" ? { accept: button.value === "accept" } : {};
  if (confirm && !(await isConfirmed(confirm))) return;
  returnToPresent();
  const { version } = table.latest;
  once(name, part, () => (insistent === undefined ? command(name, { version, ...answer }) : insist(name, version)));
});

on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  const name = form.dataset.command;
  once(name, form, () => command(name, Object.fromEntries(new FormData(form))));
});

on("submit", "form[data-post]", (form, event) => {
  if (event.submitter.formMethod === "dialog") return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  once(form.dataset.post, form.lastElementChild, async () => {
    const { url } = await post(pageUrl(form.dataset.post), body);
    form.dispatchEvent(new CustomEvent("leaving", { detail: url, bubbles: true }));
    location.assign(url);
    // It is under way until this page has gone, or another press would make another table.
    await new Promise((done) => addEventListener("pageshow", done, { once: true }));
  });
});

on("click", "#ask-fork", () => {
  const { past, live } = table;
  const at = past?.version ?? live.playable;
  if (!past) visit(at);
  $("#fork [name=at]").value = at;
  $("#fork").showModal();
});

onChange((before) => {
  const { rematch, seat } = table.latest;
  if (rematch && !before.latest.rematch && seat !== null) location.assign(`${table.root}/tables/${rematch}`);
});
