// The code in a device's link is in its fragment, which only a script can read.

function takeFragment() {
  if (!location.hash) return;
  const field = document.querySelector("[name=code]");
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  field.form.submit();
}

takeFragment();
addEventListener("hashchange", takeFragment);
