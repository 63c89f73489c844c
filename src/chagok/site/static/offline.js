// The service worker, which lets the game open with no network.
//
// A service worker is a script that the browser keeps, and puts between a page and the network:
// each request of the page's comes here first. This one keeps a copy of the whole site in a cache.
//
//     The page itself     the network first, so that a new release is played at once; the cache
//                         if the network fails or is slow
//     Any other file      the cache first, since a file's address changes whenever the file does
//
// `site/build.py` fills in the list of files and a hash of the site. So a new release changes this
// script, and the browser, which checks it at each visit, installs it again. The new worker fills
// a new cache ("install"), and only when that is complete deletes the old one ("activate").

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;
const CACHE_PREFIX = `chagok ${PAGE} `; // one web server may have several copies of the site
const CACHE = CACHE_PREFIX + "$site_hash";
const FILES = "$files".split(" ");
const NETWORK_TIMEOUT_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOldCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  const path = address.slice(PAGE.length);
  if (path === "" || path === "index.html") event.respondWith(networkFirst(request));
  else if (FILES.includes(path)) event.respondWith(cacheFirst(request));
});

async function fillCache() {
  const cache = await caches.open(CACHE);
  const addFile = async (/** @type {string} */ name) => {
    // An older cache may have this very file, which saves fetching the runtime again.
    const unchanged = await caches.match(name);
    if (unchanged) await cache.put(name, unchanged);
    else await cache.add(name);
  };
  await Promise.all([cache.add(new Request(PAGE, { cache: "no-cache" })), ...FILES.map(addFile)]);
  await worker.skipWaiting(); // take over without waiting for the old worker's tabs to close
}

async function deleteOldCaches() {
  const names = await caches.keys();
  const old = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim(); // serve the tabs that are already open, too
}

/** @param {RequestInfo} request */
function fromCache(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

/** @param {Request} request */
async function cacheFirst(request) {
  return (await fromCache(request)) ?? fetch(request);
}

/** @param {Request} request for the page */
async function networkFirst(request) {
  const fetching = fetch(request);
  const cached = await fromCache(PAGE);
  if (!cached) return fetching;
  const answered = fetching.then((page) => (page.status < 500 ? page : cached)).catch(() => cached);
  /** @type {Promise<Response>} */
  const timedOut = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached));
  return Promise.race([answered, timedOut]);
}
