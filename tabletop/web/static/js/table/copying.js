// The button beside a link, which copies it.

import { on, pause } from "./state.js";

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // navigator.clipboard is missing on plain HTTP, where a server among friends often runs.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  await pause(2000);
  button.textContent = "Copy";
});
