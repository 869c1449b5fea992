// Chat: lines go out in the order typed, the draft is left alone, and what is unread is counted.

import { stored } from "../stored.js";
import { command } from "./commands.js";
import { attempt } from "./requests.js";
import { $, $$, create, on, onChange, table, write } from "./state.js";

const field = $("#say").elements.text;
const draft = stored("sessionStorage", `tabletop ${table.id} draft`);
const lastRead = stored("localStorage", `tabletop ${table.id} read`);

let outbox = Promise.resolve();
let read = lastRead.get() ?? 0;
let isInSight = false;

function setDraft(text) {
  field.value = text;
  draft.set(text);
}

on("submit", "#say", (form, event) => {
  event.preventDefault();
  const text = field.value.trim();
  setDraft("");
  if (!text) return;
  const line = $("#unsent").appendChild(create("p", { textContent: text }));
  outbox = outbox.then(async () => {
    const answer = await attempt(form, () => command("chat", { text }));
    if (!answer) setDraft(`${text} ${field.value}`.trim());
    line.dataset.version = answer?.version ?? 0;
    dropSent();
  });
});

function dropSent() {
  for (const line of $$("#unsent [data-version]")) if (line.dataset.version <= table.latest.version) line.remove();
}

function countUnread() {
  const unread = $$("#chat [data-line]").filter((line) => line.dataset.line > read);
  const isRead = isInSight && !document.hidden;
  if (isRead && unread.length) lastRead.set((read = Number(unread.at(-1).dataset.line)));
  $("#unread").hidden = isRead || !unread.length;
  write($("#unread span"), `${unread.length} new message${unread.length === 1 ? "" : "s"}`);
}

field.value = draft.get() ?? "";
on("input", "#say", () => draft.set(field.value));
on("click", "#unread", () => $("#talk").scrollIntoView({ block: "center" }));
document.addEventListener("visibilitychange", countUnread);

// The newest line lies just above the form.
new IntersectionObserver((entries) => {
  isInSight = entries.at(-1).isIntersecting;
  countUnread();
}).observe($("#say"));

onChange((before) => {
  dropSent();
  if (table.latest.parts.chat !== before.latest.parts.chat) countUnread();
});
