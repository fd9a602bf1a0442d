// Keeps a copy of the client for when there is no network. The server is always asked first, so the copy never hides an
// upgrade. The server writes its version into this file, which makes the browser take a new copy after each one.

const VERSION = "{{version}}";
const GAMES = "/api/games";

// The checker knows a page's globals, not a worker's.
const worker = /** @type {any} */ (self);

async function keepCopy() {
  const { files } = await (await fetch("/version.json")).json();
  const language = new URLSearchParams(location.search).get("language") ?? "en";
  const words = language === "en" ? [] : ["json", "rest.json", "webmanifest"].map((it) => `/words/${language}.${it}`);
  await (await caches.open(VERSION)).addAll([...files, ...words, GAMES]);
  await worker.skipWaiting();
}

async function dropOldCopies() {
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/** @type {(request: Request, path: string) => Promise<Response>} */
async function answer(request, path) {
  const fresh = await fetch(request).catch(() => null);
  if (fresh && fresh.status < 500) return fresh;
  return (await caches.match(path, { cacheName: VERSION, ignoreVary: true })) ?? fresh ?? Response.error();
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepCopy());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOldCopies());
worker.onfetch = (/** @type {any} */ event) => {
  const { pathname } = new URL(event.request.url);
  const copied = pathname === GAMES || /^\/(js\/.*|css\/.*|words\/.*|icon.*|manifest.webmanifest)?$/.test(pathname);
  if (copied && event.request.method === "GET") event.respondWith(answer(event.request, pathname));
};
