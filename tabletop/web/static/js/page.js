// A plain page's forms: a question before what cannot be undone, copying, and a code from a link.

import "./copying.js";

document.addEventListener("submit", (event) => {
  const { ask } = event.target.dataset;
  if (ask && !confirm(ask)) event.preventDefault();
});

function takeFragment() {
  const field = document.querySelector("[data-from-fragment]");
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  field.form.submit();
}

takeFragment();
addEventListener("hashchange", takeFragment);
