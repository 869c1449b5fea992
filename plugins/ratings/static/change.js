// Showing what a game did to its players' ratings. It is counted a moment after it ends.

const line = document.getElementById("rating-change");
const table = document.getElementById("table");
const watcher = new MutationObserver(() => look(250));

async function look(wait) {
  if (table.dataset.status !== "finished") return;
  watcher.disconnect();
  const html = await fetch(line.dataset.url).then((answer) => answer.ok && answer.text(), () => "");
  if (html) Object.assign(line, { innerHTML: html, hidden: false });
  else setTimeout(look, wait, wait * 2);
}

watcher.observe(table, { attributeFilter: ["data-status"] });
look(250);
