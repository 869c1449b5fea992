// A bar that sticks to the foot of the screen must not hide the end of the board that it asks about.

import { $ } from "./state.js";

const bar = $("#under-board");

// Not for the buttons of a turn under way: the board must stay still under a finger.
function uncover() {
  if (!bar.querySelector("#confirming:not([hidden]), #uncover, #retract") || getComputedStyle(bar).position !== "sticky") return;
  const hidden = $("#board").getBoundingClientRect().bottom - bar.getBoundingClientRect().top;
  if (hidden > 0 && hidden < innerHeight / 3) scrollBy(0, hidden);
}

new MutationObserver(uncover).observe($("#confirming"), { attributeFilter: ["hidden"] });
for (const part of [$("#cover"), $("#answer")]) new MutationObserver(uncover).observe(part, { childList: true });
