// Keeps a copy of the client for when there is no network. Each visit asks the server first, so the copy hides no
// upgrade. The server writes its version into this file, which makes the browser take a new copy after each one.

const VERSION = "{{version}}";
const GAMES = "/api/games";
/** A weak signal often gives neither an answer nor an error. */
const PATIENCE_MS = 2500;

/** Since the latest visit began: whether the server has kept it waiting, and whether its page is newer than the copy. */
let [stalled, outdated] = [false, false];

// The checker knows a page's globals, not a worker's.
const worker = /** @type {any} */ (self);

async function keepCopy() {
  const { files } = await (await fetch("/version.json")).json();
  const language = new URLSearchParams(location.search).get("language") ?? "en";
  const words = language === "en" ? [] : ["json", "rest.json", "webmanifest"].map((it) => `/words/${language}.${it}`);
  const copy = await caches.open(VERSION);
  // One at a time, so that the game that is being played keeps its share of the link and the processor.
  for (const path of [...files, ...words, GAMES]) await copy.add(path);
  await worker.skipWaiting();
}

async function dropOldCopies() {
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/** @type {(request: Request, path: string) => Promise<Response>} */
async function answer(request, path) {
  const isVisit = request.mode === "navigate";
  if (isVisit) stalled = outdated = false;
  const copy = await caches.match(path, { cacheName: VERSION, ignoreVary: true });
  // A newer page must wait for its own files.
  const mayHurry = copy && !outdated;
  if (mayHurry && stalled) return copy;
  const asked = fetch(request).catch(() => null);
  const late = new Promise((resolve) => mayHurry && setTimeout(resolve, PATIENCE_MS, "late"));
  const fresh = await Promise.race([asked, late]);
  if (fresh === "late") stalled = true;
  if (!(fresh instanceof Response)) return copy ?? Response.error();
  if (fresh.status >= 500) return copy ?? fresh;
  if (isVisit) outdated = !(await fresh.clone().text()).includes(VERSION);
  return fresh;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepCopy());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOldCopies());
worker.onfetch = (/** @type {any} */ event) => {
  const { pathname } = new URL(event.request.url);
  const copied = pathname === GAMES || /^\/(js\/.*|css\/.*|words\/.*|icon.*|manifest.webmanifest)?$/.test(pathname);
  if (copied && event.request.method === "GET") event.respondWith(answer(event.request, pathname));
};
