// The review: each side's prospects, its mistakes, and a chance to find the better move.

import { pause } from "../js/request.js";
import { addAdviser, showAdvice } from "../js/table/advice.js";
import { loadEarlier } from "../js/table/earlier.js";
import { lineAt } from "../js/table/moves.js";
import { morph } from "../js/table/parts.js";
import { aimAt, visit } from "../js/table/replay.js";
import { attempt, pageUrl, post } from "../js/table/requests.js";
import { $, $$, on, onChange, shown, table, update } from "../js/table/state.js";

const VERDICTS = {
  unfinished: "Find a better move than the one that was played.",
  thinking: "Judging your move…",
  best: "You found it! That is the bot’s choice too.",
  good: "You found one! The bot rates it about as well as its own choice.",
  played: "That is the move that was played.",
  worse: "Not that one: the bot knows a better move.",
  unclear: "The bot would play another move, and cannot judge yours.",
};

let mistakes = [];
let isReviewing = false;
/** The search for a better move `at` a mistake: what has been `tried`, its `verdict` and its `frame`. */
let search = null;

const mistakeHere = () => mistakes.find(({ at }) => at === table.past?.version);

addAdviser(() => {
  if (search) return { lead: VERDICTS[search.verdict] };
  if (mistakeHere()) return { lead: "Better:", actions: mistakeHere().better };
});

function show() {
  for (const graph of $$("#review .chances")) {
    const points = [...graph.querySelectorAll("[data-chance]")];
    const here = points.findLast((point) => point.dataset.at <= shown().position) ?? points[0];
    for (const point of points) point.classList.toggle("here", point === here);
    graph.querySelector("figcaption b").textContent = here.dataset.chance;
  }
  markMistakes();
  $("#practising").hidden = !search;
  $("#try-again").hidden = !search?.tried.length;
  showAdvice();
}

/** A marked move leads to the position before it, where the better one is drawn. */
function markMistakes() {
  for (const line of $$("#moves .mistake")) {
    line.classList.remove("mistake");
    line.dataset.at = new URL(line.href).searchParams.get("at");
  }
  for (const { version, at } of mistakes.filter(({ version }) => lineAt(version))) {
    lineAt(version).classList.add("mistake");
    lineAt(version).dataset.at = at;
  }
}

async function load({ isAsked }) {
  if (isReviewing) return;
  isReviewing = true;
  await loadEarlier();
  await attempt($("#controls"), async () => {
    for (let ready = false; !ready; await pause(ready ? 0 : 700)) {
      const review = await post(pageUrl("review"));
      ({ ready, mistakes } = review);
      morph($("#review"), review.html);
      if (isAsked) $("#review").focus();
      isAsked = false;
      show();
    }
  });
  isReviewing = false;
}

async function tryOut(at, tried) {
  const mine = (search = { at, tried, verdict: "unfinished", frame: table.past });
  const body = new URLSearchParams([["at", at], ...tried.map((action) => ["action", action])]);
  const isDone = await attempt($("#under-board"), async () => {
    do {
      const { verdict, frame } = await post(pageUrl("attempt"), body);
      if (search !== mine) break;
      Object.assign(mine, { verdict, frame: { ...frame, question: String(body) } });
      update({ past: mine.frame, trying: null });
    } while (mine.verdict === "thinking" && !(await pause(300)) && search === mine);
    return true;
  });
  if (search === mine && !isDone) search = null;
  update({ trying: null });
}

// On a phone, the review lies below the board that it speaks of.
on("click", "#review .mistakes :is(a, button)", () => $("#stage").scrollIntoView({ block: "nearest" }));
on("click", "#ask-review", () => load({ isAsked: true }));
on("click", "[data-find]", (button) => {
  const at = Number(button.dataset.find);
  aimAt(at);
  tryOut(at, []);
});
on("click", "#try-again", () => tryOut(search.at, []));
on("click", "#show-better", () => visit(search.at));
on("played", "#board", (_, { detail: action }) => {
  if (!search) return;
  update({ trying: action });
  tryOut(search.at, [...search.tried, action.action]);
});

onChange(() => {
  if (search && table.past !== search.frame) search = null;
  show();
});

if ("kept" in $("#review").dataset) load({ isAsked: false });
