// A plain page's forms: a question before what cannot be undone, and copying.

import "./copying.js";

document.addEventListener("submit", (event) => {
  const { ask } = event.target.dataset;
  if (ask && !confirm(ask)) event.preventDefault();
});
