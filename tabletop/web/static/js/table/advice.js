// Hints and the review. Both name a better line of play, which is marked on the board.

import { drawArrows } from "./arrows.js";
import { lineAt } from "./moves.js";
import { morph } from "./parts.js";
import { returnToPresent } from "./replay.js";
import { apiUrl, attempt, pageUrl, post } from "./requests.js";
import { $, $$, on, onChange, pause, shown, table, write } from "./state.js";

/** The `actions` advised for a `question`; null while they are being worked out. */
let hint = null;
let mistakes = [];

function advice() {
  const mistake = mistakes.find(({ at }) => at === table.past?.version);
  if (mistake) return { lead: "Better:", actions: mistake.better };
  if (table.past || hint?.question !== table.live.question) return { lead: "", actions: [] };
  if (!hint.actions) return { lead: "Thinking of a hint…", actions: [] };
  return { lead: hint.actions.length ? "Hint:" : "No hint was found.", actions: hint.actions };
}

function show() {
  const { lead, actions } = advice();
  write($("#advice"), `${lead} ${actions.map(({ label }) => label).join("; ")}`.trim());
  const picks = actions.flatMap((action) => action.picks);
  for (const element of $$("#board [data-pick]")) {
    element.classList.toggle("hinted", picks.includes(element.dataset.pick));
  }
  drawArrows(actions);
  for (const graph of $$("#review .chances")) markPosition(graph);
}

function markPosition(graph) {
  const points = [...graph.querySelectorAll("[data-chance]")];
  const here = points.findLast((point) => point.dataset.at <= shown().position) ?? points[0];
  for (const point of points) point.classList.toggle("here", point === here);
  graph.querySelector("figcaption b").textContent = here.dataset.chance;
}

on("click", "#hint", async () => {
  returnToPresent();
  const asked = (hint = { question: table.live.question, actions: null });
  show();
  await attempt($("#controls"), async () => {
    while (hint === asked && asked.question === table.live.question && !asked.actions) {
      const { ready, actions } = await post(apiUrl("hint"));
      if (ready) asked.actions = actions;
      else await pause(300);
    }
  });
  if (hint === asked && !asked.actions) hint = null;
  show();
});

let isReviewing = false;

on("click", "#ask-review", async () => {
  if (isReviewing) return;
  isReviewing = true;
  await attempt($("#controls"), async () => {
    for (let ready = false; !ready; await pause(ready ? 0 : 700)) {
      const review = await post(pageUrl("review"));
      const isFirst = !$("#review").hasChildNodes();
      ({ ready, mistakes } = review);
      morph($("#review"), review.html);
      if (isFirst) $("#review").focus();
      for (const line of $$("#moves .mistake")) line.classList.remove("mistake");
      for (const { version } of mistakes) lineAt(version)?.classList.add("mistake");
      show();
    }
  });
  isReviewing = false;
});

// On a phone, the review lies below the board that it speaks of.
on("click", "#review .mistakes a", () => $("#stage").scrollIntoView({ block: "nearest" }));

/** A hint for a whole combination stays up for as long as it is followed. */
on("played", "#board", (_, { detail: { action } }) => {
  const isFollowed = hint?.question === table.live.question && hint.actions?.[0]?.action === action;
  hint = isFollowed && hint.actions.length > 1 ? { actions: hint.actions.slice(1) } : null;
});

new ResizeObserver(() => drawArrows(advice().actions)).observe($("#stage"));

onChange((before) => {
  if (hint && table.live.moved !== before.live.moved) hint.question ??= table.live.question ?? 0;
  show();
});
