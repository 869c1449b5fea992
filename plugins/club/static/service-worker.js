// Shows push messages while no page is open. It handles no requests, and caches nothing.

self.addEventListener("push", (event) => {
  const { title, body, table } = event.data.json();
  // With the table as its tag, a notice takes the place of that table's last one.
  event.waitUntil(self.registration.showNotification(title, { body, tag: table, renotify: true }));
});

// The browser has replaced the subscription, or has dropped it and leaves the replacing to us.
self.addEventListener("pushsubscriptionchange", (event) => {
  const url = new URL("me/notices", self.registration.scope);
  const subscribe = async () => {
    const { key } = await (await fetch(url)).json();
    return self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  };
  const renew = async () => {
    const { endpoint, keys } = (event.newSubscription ?? (await subscribe())).toJSON();
    await fetch(url, { method: "POST", body: new URLSearchParams({ endpoint, ...keys, renewal: "" }) });
  };
  event.waitUntil(renew());
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(`tables/${event.notification.tag}`, self.registration.scope).href;
  const show = async () => {
    const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
    await (pages.find((page) => page.url === url)?.focus() ?? clients.openWindow(url));
  };
  event.waitUntil(show());
});
