// The button beside a link, which copies it.

document.addEventListener("click", ({ target }) => {
  const button = target.closest?.("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // navigator.clipboard is missing on plain HTTP, where a server among friends often runs.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
