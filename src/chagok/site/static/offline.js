// The service worker, which keeps the whole site so that it opens with no network.
// `site/build.py` fills in the edition and the files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;
const FAMILY = `chagok ${PAGE} `; // one host may have several sites
const CACHE = FAMILY + "$edition";
const FILES = "$files".split(" ");
const PATIENCE = 3000; // with the network, before the kept page is used

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldEditions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(PAGE.length);
  if (["", "index.html"].includes(path)) event.respondWith(freshPage(request));
  else if (FILES.includes(path))
    event.respondWith(kept(request).then((found) => found ?? fetch(request)));
});

async function keepAll() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ name) => {
    const unchanged = await caches.match(name);
    await (unchanged ? cache.put(name, unchanged) : cache.add(name));
  };
  await Promise.all([cache.add(new Request(PAGE, { cache: "no-cache" })), ...FILES.map(keep)]);
  await worker.skipWaiting();
}

async function dropOldEditions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
function kept(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

/**
 * The network comes first, so that a new release is played at once.
 * @param {Request} request
 */
async function freshPage(request) {
  const [fresh, old] = [fetch(request), await kept(PAGE)];
  if (!old) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, old));
  return Promise.race([
    fresh.then((page) => (page.status < 500 ? page : old)).catch(() => old),
    late,
  ]);
}
