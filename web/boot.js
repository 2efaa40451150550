// Starts the page, and is also each worker's script. Workers get the page's own compiled module,
// so they start at once and can never be of another version.

/**
 * @typedef {object} Bindings
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<{ memory: WebAssembly.Memory }>} default
 * @property {(root: Element, spawnWorker: () => Worker) => void} start_page
 * @property {(request: Uint8Array, post: (message: Uint8Array) => void) => void} work
 * @typedef {{ bindings: string, lock: string }} Greeting
 */

/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const MAX_IDLE_BYTES = 96 * 2 ** 20;

/** The smallest module with a SIMD instruction. */
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11,
]);

/** @param {string} id */
const addressOf = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/** A worker is sent a greeting, then the compiled module, then requests. */
function newWorker() {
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
  worker.postMessage({ bindings: addressOf("bindings"), lock });
  return worker;
}

/**
 * @param {Worker} worker
 * @param {WebAssembly.Module} module
 */
function armed(worker, module) {
  worker.postMessage(module);
  return worker;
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
  try {
    // The first two workers start while the module is on its way.
    const early = [newWorker(), newWorker()];
    // Not every static host sends the type that streaming needs.
    const compile = async (/** @type {Response} */ response) =>
      response.headers.get("content-type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
    /** @type {[Bindings, WebAssembly.Module]} */
    const [bindings, module] = await Promise.all([
      import(addressOf("bindings")),
      fetch(addressOf("module")).then(compile),
    ]);
    for (const worker of early) armed(worker, module);
    await bindings.default({ module_or_path: module });
    root.replaceChildren();
    bindings.start_page(root, () => early.pop() ?? armed(newWorker(), module));
  } catch (error) {
    return refuse(`qpuzzle could not start (${error}). Check the connection and reload.`);
  }
  // Some frames and private windows refuse this; the page then works online only.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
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
  /** @type {Bindings} */
  const bindings = await import(address);
  const { memory } = await bindings.default({ module_or_path: await module });
  await announced;
  return (/** @type {Uint8Array} */ request) => {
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
        resolve(data);
        self.onmessage = ({ data }) => ready.then((work) => work(data)).catch(reportCrash);
      };
    });
    const ready = startWorker(greeting.data, module);
  };
}
