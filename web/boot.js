// Starts the page, and is also each worker's script. The page compiles each wasm module once and
// hands it to its workers, so they start at once and can never be of another version.

/**
 * @typedef {"first" | "extras"} ModuleName
 * @typedef {object} Bindings
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<{ memory: WebAssembly.Memory }>} default
 * @property {(root: Element, spawnWorker: (name: ModuleName) => Worker) => void} start_page
 * @property {(request: Uint8Array, post: (message: Uint8Array) => void) => void} work
 * @typedef {{ bindings: string, lock: string }} Greeting
 */

/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const MAX_IDLE_BYTES = 96 * 2 ** 20;

/** Tells the page's pool of workers that one of them could not get its code. */
const NOT_LOADED = "not loaded";

/** The page gives up a solve that nobody asked for sooner than this, and some pages solve nothing. */
const FIRST_SOLVE_MS = 6000;

/** An address with one of these keys opens the course, which the second module holds. */
const COURSE_KEYS = ["course", "lesson", "homework"];

/** The smallest module with a SIMD instruction. */
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11,
]);

/** @param {string} id */
const addressOf = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/** @type {Map<ModuleName, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @param {Response} response */
async function compile(response) {
  // Not every static host sends the type that streaming needs.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Fetches and compiles a module when it is first asked for, and again only if that has failed.
 * @param {ModuleName} name
 */
function load(name) {
  const module = modules.get(name) ?? fetch(addressOf(`${name}-module`)).then(compile);
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}

/**
 * A worker is sent a greeting, and the compiled module when that is ready. Requests wait for it.
 * @param {ModuleName} name
 */
function newWorker(name) {
  const worker = new Worker(import.meta.url, { type: "module" });
  const lock = `qpuzzle-worker-${Math.random()}`;
  worker.addEventListener("message", (event) => {
    if (event.data === "alive") {
      event.stopImmediatePropagation();
      // The worker holds this lock for life, so getting it means that the worker was killed.
      navigator.locks.request(lock, () => worker.dispatchEvent(new Event("error")));
    } else if (event.data.crashed) {
      // The worker is about to be ended, and its own console with it.
      console.error(`A worker crashed: ${event.data.crashed}`);
    }
  });
  const reportNotLoaded = () => worker.dispatchEvent(new MessageEvent("message", { data: NOT_LOADED }));
  worker.addEventListener("error", (/** @type {Event} */ event) => {
    // The browser sends an event with no details when it cannot fetch the worker's script.
    if (!event.isTrusted || event instanceof ErrorEvent) return;
    event.stopImmediatePropagation();
    reportNotLoaded();
  });
  worker.postMessage({ bindings: addressOf(`${name}-bindings`), lock });
  load(name).then((module) => worker.postMessage(module), reportNotLoaded);
  return worker;
}

/**
 * Starts two workers while their module is on its way, and gives the page its source of workers.
 * @param {ModuleName} own The page's module.
 */
function workerSource(own) {
  const early = new Set([newWorker(own), newWorker(own)]);
  for (const worker of early) {
    // One that has no work yet speaks only of its failure, and the page would wait on it for ever.
    for (const type of ["message", "error"]) worker.addEventListener(type, () => early.delete(worker));
  }
  return (/** @type {ModuleName} */ name) => {
    const [waiting] = name === own ? early : [];
    early.delete(waiting);
    return waiting ?? newWorker(name);
  };
}

/** Settles once the work that the page began with is done. */
function firstSolve() {
  return new Promise((settle) => {
    addEventListener("workers-at-rest", settle, { once: true });
    setTimeout(settle, FIRST_SOLVE_MS);
  });
}

/** Downloads the rest of the site, so that all of it works without the network. */
async function storeSite() {
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    // A new service worker stores the site as it is installed.
    registration.active?.postMessage("store");
  } catch {
    // Plain HTTP and some frames have no service worker. The browser's cache still serves an open tab.
    const download = async (/** @type {string} */ id) => (await fetch(addressOf(id))).blob();
    await Promise.allSettled(["extras-bindings", "extras-module"].map(download));
    load("first").catch(() => {});
  }
}

async function startPage() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  /** @param {string} text */
  const refuse = (text) =>
    root.replaceChildren(
      Object.assign(document.createElement("p"), { className: "loading", role: "alert", textContent: text }),
    );
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE) || !globalThis.Worker || !globalThis.HTMLDialogElement) {
    return refuse(
      "This browser lacks WebAssembly SIMD or workers. qpuzzle needs Chrome 105, Firefox 114, Safari 16.4 or later.",
    );
  }
  /** @param {unknown} cause */
  const reportFault = (cause) =>
    cause instanceof WebAssembly.RuntimeError &&
    refuse("qpuzzle has stopped on a fault of its own. Reload the page: the address still holds your run.");
  addEventListener("error", (event) => reportFault(event.error));
  addEventListener("unhandledrejection", (event) => reportFault(event.reason));
  const page = document.createElement("div");
  try {
    const query = new URLSearchParams(location.search);
    const own = COURSE_KEYS.some((key) => query.has(key)) ? "extras" : "first";
    const spawnWorker = workerSource(own);
    /** @type {[Bindings, WebAssembly.Module]} */
    const [bindings, module] = await Promise.all([import(addressOf(`${own}-bindings`)), load(own)]);
    await bindings.default({ module_or_path: module });
    bindings.start_page(page, spawnWorker);
  } catch (error) {
    return refuse(`qpuzzle could not start (${error}). Check the connection and reload.`);
  }
  const solved = firstSolve();
  // The opening picture stays until the page has drawn the same, so that nothing blinks.
  if (!document.documentElement.hasAttribute("data-linked")) await solved;
  dispatchEvent(new CustomEvent("page-ready", { detail: page }));
  await solved;
  await storeSite();
}

/**
 * Settles once the lock is held and the page has been told, or at once where there are no locks.
 * @param {string} lock
 */
function holdForLife(lock) {
  return new Promise((settle) => {
    if (!navigator.locks) return settle(undefined);
    navigator.locks.request(lock, () => new Promise(() => settle(postMessage("alive")))).catch(settle);
  });
}

/**
 * @param {Greeting} greeting
 * @param {Promise<WebAssembly.Module>} module
 */
async function startWorker({ bindings: address, lock }, module) {
  // Work never yields, so a lock that is granted after it has begun would never be announced.
  const announced = holdForLife(lock);
  /** @type {Bindings | undefined} */
  const bindings = await import(address).catch(() => undefined);
  if (!bindings) return () => postMessage(NOT_LOADED);
  const { memory } = await bindings.default({ module_or_path: await module });
  await announced;
  return (/** @type {Uint8Array | Blob} */ request) => {
    // A file comes ahead of the request that reads it.
    if (request instanceof Blob) return void Object.assign(self, { attachedFile: request });
    bindings.work(request, (message) => {
      if (memory.buffer.byteLength > MAX_IDLE_BYTES) postMessage("spent");
      postMessage(message, { transfer: [message.buffer] });
    });
  };
}

/** @param {Error} error */
const reportCrash = (error) => postMessage({ crashed: `${error}\n${error.stack}` });

if (globalThis.document) {
  startPage();
} else {
  self.onmessage = (greeting) => {
    const module = new Promise((resolve) => {
      self.onmessage = ({ data }) => {
        if (data instanceof WebAssembly.Module) resolve(data);
        else ready.then((work) => work(data)).catch(reportCrash);
      };
    });
    const ready = startWorker(greeting.data, module);
  };
}
