// Conveniences for the front page and the new-table form, which also work without them.

// Where a remark's line is in its box. If lines were added or removed since, its text is looked for.
function placeOf(box, { line, found }) {
  const lines = box.value.split("\n");
  const original = box.defaultValue.split("\n")[line - 1];
  const moved = lines[line - 1] !== original && lines.length !== box.defaultValue.split("\n").length;
  const index = moved ? lines.indexOf(original) : line - 1;
  if (lines[index] === undefined) return null;
  const start = lines.slice(0, index).reduce((sum, text) => sum + text.length + 1, 0);
  const column = found ? lines[index].indexOf(found) : -1;
  if (column < 0) return { index, start, end: start + lines[index].length, exact: false };
  return { index, start: start + column, end: start + column + found.length, exact: true };
}

// Show the line that a remark is about, or apply one of its suggestions there.
function follow(remark, suggestion) {
  const box = document.getElementById(remark.dataset.box);
  const place = placeOf(box, remark.dataset);
  if (suggestion && place?.exact) {
    box.setRangeText(suggestion.value, place.start, place.end, "select");
    remark.dataset.found = suggestion.value;
    remark.classList.add("mended");
    for (const button of remark.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button === suggestion);
    }
  } else {
    box.focus();
    if (place) box.setSelectionRange(place.start, place.end);
  }
  const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
  if (place) box.scrollTop = (place.index + 1) * lineHeight - box.clientHeight / 2;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const preset = target.closest("[data-fill]");
  if (preset) {
    const field = document.getElementById(preset.dataset.fill);
    field.value = preset.value;
    if (preset.closest(".replaced")) {
      field.focus();
      for (const outdated of document.querySelectorAll(".replaced, .preview, #problem")) outdated.remove();
    }
  }

  const remark = target.closest(".remark");
  if (remark && target.closest("a, button")) {
    event.preventDefault();
    follow(remark, target.closest("button"));
  }

  const raise = target.closest("[data-raise]");
  if (raise) {
    const rule = raise.closest("li");
    const ticked = [...rule.parentNode.querySelectorAll("li:has([name=house_rule]:checked)")];
    ticked[ticked.indexOf(rule) - 1]?.before(rule);
    rule.querySelector("input").focus();
  }
});

for (const form of document.querySelectorAll("form[data-most]")) {
  form.addEventListener("input", () => {
    for (const notice of form.querySelectorAll(".will-replace")) {
      const [box, upload] = notice.parentNode.querySelectorAll("textarea, [type=file]");
      notice.hidden = !(box.value.trim() && upload.files.length);
    }

    // The server would refuse an oversized form unread, and all that was typed would be lost.
    const most = Number(form.dataset.most);
    const sizeOf = (field) => field.files?.[0]?.size ?? new Blob([field.value]).size;
    const fields = [...form.querySelectorAll("textarea, [type=file]")];
    const total = fields.reduce((sum, field) => sum + sizeOf(field), 0);
    const [largest] = fields.sort((a, b) => sizeOf(b) - sizeOf(a));
    for (const field of fields) {
      const tooLarge = field === largest && total > most;
      field.setCustomValidity(tooLarge ? `That is over ${most / 1e6} MB: too large to send.` : "");
    }
  });
}

// A clash is shown at once, under the rule that was just ticked.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "house_rule") return;
  const ticked = new FormData(target.form).getAll("house_rule");
  for (const warning of document.querySelectorAll("[data-clash]")) {
    const box = warning.parentNode.querySelector("[name=house_rule]");
    const isClash = box.checked && ticked.includes(warning.dataset.clash);
    warning.hidden = !isClash || (warning.hidden && box !== target);
    if (isClash && box === target) warning.scrollIntoView({ block: "nearest" });
  }
});

// Back must not ask to send a preview or a refused form again. This makes its entry a plain visit.
history.replaceState(null, "", location.href);

// Whoever comes back to a form, and sends it again, wants another table.
addEventListener("pageshow", () => {
  for (const key of document.querySelectorAll("[name=key]")) key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
});
