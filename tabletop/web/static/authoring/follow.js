// Load the page again when a plugin is edited.

const { stamp, url } = document.getElementById("authoring").dataset;

async function look() {
  const answer = await fetch(url).catch(() => null);
  // By GET, since reloading the answer to a form would send the form again.
  if (answer?.ok && (await answer.text()) !== stamp) location.replace(location.href.split("#")[0]);
  else setTimeout(look, 700);
}

look();
