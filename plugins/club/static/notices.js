// Turning push messages on and off for this device.

import "../js/alerts.js";
import { request } from "../js/request.js";

const { url, worker } = document.getElementById("notices").dataset;
const choice = document.getElementById("push");
const note = document.getElementById("push-note");

function obstacle() {
  if (!isSecureContext) return "Browsers allow this only on a site with HTTPS. Ask this server’s host.";
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    return "This browser cannot do it. On an iPhone or iPad, add this page to the Home Screen first.";
  }
}

async function set(isOn) {
  if (isOn && (await Notification.requestPermission()) !== "granted") {
    throw new Error("This browser is set not to show this site’s notifications.");
  }
  await navigator.serviceWorker.register(worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may have been made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const body = new URLSearchParams();
  if (isOn) {
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: (await request(url)).key });
    const { endpoint, keys } = made.toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) body.set(name, value);
  }
  await request(url, { method: "POST", body });
}

choice.addEventListener("change", async () => {
  choice.disabled = true;
  note.textContent = note.className = "";
  try {
    await set(choice.checked);
    note.textContent = choice.checked ? "This device will be notified." : "";
  } catch (error) {
    choice.checked = !choice.checked;
    Object.assign(note, { className: "refusal", textContent: error.message });
  }
  choice.disabled = false;
});

if (obstacle()) {
  choice.disabled = true;
  Object.assign(note, { className: "notice", textContent: obstacle() });
} else if (choice.checked) {
  // The server hears of a subscription that the browser has dropped only when a notice fails.
  const registration = await navigator.serviceWorker.getRegistration(worker);
  if (!(await registration?.pushManager.getSubscription())) choice.checked = false;
}
