// Runs before the first paint. The HTML holds a picture of the page as a first visit finds it, which
// shows while the module loads. What the user does to that picture is noted, and done again on the page.

/**
 * @typedef {object} Deed
 * @property {string} name The label of the control.
 * @property {string} [value] What it was set to, unless it was clicked.
 * @property {string} [pasted] A text that was pasted on the page.
 */

const CONTROLS = "button, select, input, .chips span";
/** An edit's small run takes less than this, and an edit that is refused starts none. */
const LONGEST_WAIT_MS = 1000;

/** @type {Deed[]} */
const deeds = [];

/** @param {Element} control */
const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent ?? "";

/** Names may repeat, as the steps' do, so each is told apart by its place among its namesakes.
 * @param {ParentNode} root */
function controlsOf(root) {
  /** @type {Map<string, HTMLElement>} */
  const controls = new Map();
  for (const control of root.querySelectorAll(CONTROLS)) {
    let name = nameOf(control);
    while (controls.has(name)) name += "+";
    controls.set(name, /** @type {HTMLElement} */ (control));
  }
  return controls;
}

/** @param {EventTarget | null} target */
function nameInPicture(target) {
  const picture = document.querySelector(".opening");
  const control = target instanceof Element && target.closest(CONTROLS);
  if (!picture || !control) return undefined;
  return [...controlsOf(picture)].find(([, each]) => each === control)?.[0];
}

/** @param {Event} event */
function note(event) {
  const name = nameInPicture(event.target);
  const isField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (name === undefined || isField !== (event.type === "input")) return;
  const field = /** @type {HTMLInputElement} */ (event.target);
  keep(isField ? { name, value: (event instanceof InputEvent && event.data) || field.value } : { name });
}

/** @param {ClipboardEvent} event */
function notePaste(event) {
  if (!document.querySelector("html:not([data-linked]) .opening")) return;
  event.preventDefault();
  // The real page may already be listening behind the picture.
  event.stopPropagation();
  keep({ name: "", pasted: event.clipboardData?.getData("text") ?? "" });
}

/** @param {Deed} deed */
function keep(deed) {
  deeds.push(deed);
  document.querySelector(".opening [role=status]")?.replaceChildren("Loading qpuzzle…");
}

/**
 * @param {Deed} deed
 * @param {HTMLElement} page
 */
function repeat({ name, value, pasted }, page) {
  const control = controlsOf(page).get(name);
  if (pasted !== undefined) {
    const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
    paste.clipboardData?.setData("text", pasted);
    page.dispatchEvent(paste);
  } else if (value === undefined) {
    control?.click();
  } else if (control) {
    Object.assign(control, { value });
    for (const type of ["input", "change"]) control.dispatchEvent(new InputEvent(type, { bubbles: true }));
  }
}

/** @param {Deed | undefined} deed */
const isClick = (deed) => deed !== undefined && deed.value === undefined && deed.pasted === undefined;

/** @param {HTMLElement} page */
async function takeOver(page) {
  const focused = nameInPicture(document.activeElement);
  document.getElementById("app")?.replaceChildren(page);
  if (focused) controlsOf(page).get(focused)?.focus();
  for (const [place, deed] of deeds.entries()) {
    repeat(deed, page);
    // The next deed may be on a control that this one brings up, or on the timeline of its run.
    const needsRun = !isClick(deed) && isClick(deeds[place + 1]);
    await new Promise((goOn) => {
      if (needsRun) addEventListener("workers-at-rest", () => setTimeout(goOn), { once: true });
      setTimeout(goOn, needsRun ? LONGEST_WAIT_MS : 0);
    });
  }
}

/** Settles when no press is half done, whose click the change of elements would lose. */
let released = Promise.resolve();

document.documentElement.toggleAttribute("data-linked", Boolean(location.search || location.hash));
addEventListener("click", note);
addEventListener("input", note);
addEventListener("paste", notePaste, true);
addEventListener("pointerdown", (event) => {
  // A list that opens swallows the release.
  if (!nameInPicture(event.target) || event.target instanceof HTMLSelectElement) return;
  released = new Promise((settle) => {
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => setTimeout(settle, 100), { once: true });
    }
  });
});
addEventListener("page-ready", (event) => released.then(() => takeOver(/** @type {CustomEvent} */ (event).detail)));
