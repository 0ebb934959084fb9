// The service worker. A push has no content, so it asks the site for the news, and shows that.

/** @type {any} */
const worker = self;

async function showNews() {
  const news = await fetch("/notifications/newest.json")
    .then((answer) => answer.json())
    .catch(() => ({}));
  const options = { body: news.text, tag: "call", data: news.page ?? "/notifications/" };
  await worker.registration.showNotification(news.title ?? worker.location.host, options);
}

worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(showNews()));

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
