// An experiment's page follows its progress for as long as anything is under way.

const LOOK_MILLISECONDS = 2000;

const results = document.getElementById("results");

while (results.querySelector("progress")) {
  await new Promise((done) => setTimeout(done, LOOK_MILLISECONDS));
  if (document.hidden) continue;
  const html = await fetch(results.dataset.url, { signal: AbortSignal.timeout(10 * LOOK_MILLISECONDS) })
    .then((response) => response.ok && response.text())
    .catch(() => false);
  document.getElementById("away").hidden = Boolean(html);
  if (html) Idiomorph.morph(results, html, { morphStyle: "innerHTML" });
}
