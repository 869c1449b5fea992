// Conveniences for the front page and the new-table form, which also work without them.

document.addEventListener("click", ({ target }) => {
  const preset = target.closest("[data-fill]");
  if (preset) document.getElementById(preset.dataset.fill).value = preset.value;

  const raise = target.closest("[data-raise]");
  if (raise) {
    const rule = raise.closest("li");
    const ticked = [...rule.parentNode.querySelectorAll("li:has([name=house_rule]:checked)")];
    ticked[ticked.indexOf(rule) - 1]?.before(rule);
    rule.querySelector("input").focus();
  }
});

// The server would refuse an oversized form unread, and all that was typed would be lost.
for (const form of document.querySelectorAll("form[data-most]")) {
  form.addEventListener("input", () => {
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
