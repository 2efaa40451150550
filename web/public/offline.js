// The service worker. It keeps one whole version of the site: a page is stored only after every
// file that it names, and those files have their contents' hash in their names. The page
// asks for that after its first solve, so that the downloads cannot delay it. Lessons have no hash,
// since a lecturer edits them in place, so their stored copies serve only when the network does not.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
const CACHE = `qpuzzle ${HOME}`;
const LESSON_CACHE = `qpuzzle lessons ${HOME}`;
/** The built-in course, and the lecturer's own. */
const COURSES = [`${HOME}lessons/`, `${HOME}course/`];
/** A lecture hall's network may hang rather than fail. */
const PATIENCE_MS = 2500;

/** @param {string} html */
const filesOf = (html) => [...html.matchAll(/(?:href|src)="?([^"\s>]+)/g)].map((match) => new URL(match[1], HOME).href);

async function keepSite() {
  const page = await fetch(HOME);
  const cache = await caches.open(CACHE);
  const html = await page.text();
  const before = (await (await cache.match(HOME))?.text()) ?? "";
  if (!page.ok || html === before || !html.includes(".wasm")) return;
  await cache.addAll([...new Set(filesOf(html))]);
  await cache.put(HOME, new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } }));
  // The version before stays too, since an open tab may still start workers from it.
  const wanted = [HOME, ...filesOf(html), ...filesOf(before)];
  await Promise.all((await cache.keys()).filter(({ url }) => !wanted.includes(url)).map((old) => cache.delete(old)));
}

/** @param {string} address */
async function keepLesson(address) {
  const response = await fetch(address, { cache: "no-cache" });
  // A lesson that is gone is stored as gone. Any other refusal may pass, and so may a full disk.
  if (response.ok || response.status === 404) {
    const copy = response.clone();
    await caches
      .open(LESSON_CACHE)
      .then((cache) => cache.put(address, copy))
      .catch(() => {});
  }
  return response;
}

/** @param {string} folder */
async function keepCourse(folder) {
  const index = await keepLesson(`${folder}index.md`);
  const links = index.ok ? [...(await index.text()).matchAll(/[(<:]\s*([^()<>:\n]+\.md)\b/g)] : [];
  const addresses = links.map((link) => new URL(link[1], folder).href);
  await Promise.all(addresses.filter((address) => address.startsWith(folder)).map(keepLesson));
}

const keepCourses = () => Promise.allSettled(COURSES.map(keepCourse));

/**
 * @param {Promise<Response>} fresh
 * @param {Response | undefined} stored
 */
function freshOrStored(fresh, stored) {
  if (!stored) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  return Promise.race([fresh.then((page) => (page.status < 500 ? page : stored)).catch(() => stored), late]);
}

/** @param {Request} request */
async function pageFor(request) {
  const stored = await caches.match(HOME, { cacheName: CACHE });
  return freshOrStored(fetch(request), stored);
}

/** @param {string} address */
async function lessonFor(address) {
  const stored = await caches.match(address, { cacheName: LESSON_CACHE, ignoreVary: true });
  return freshOrStored(keepLesson(address), stored);
}

const keepAll = () => Promise.all([keepSite(), keepCourses()]);

scope.addEventListener("install", (event) => event.waitUntil(keepAll().then(() => scope.skipWaiting())));

// Without the network, the version that is stored stays.
scope.addEventListener("message", (event) => event.waitUntil(keepAll().catch(() => {})));

scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !path.startsWith(HOME) || path.startsWith(`${HOME}api/`)) return;
  if (path.endsWith(".md") && COURSES.some((folder) => path.startsWith(folder))) {
    event.respondWith(lessonFor(path));
  } else if (request.mode !== "navigate") {
    event.respondWith(
      caches.match(path, { cacheName: CACHE, ignoreVary: true }).then((stored) => stored ?? fetch(request)),
    );
  } else if (path === HOME || path === `${HOME}index.html`) {
    event.respondWith(pageFor(request));
  }
});
