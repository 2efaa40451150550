// The opening picture is the real page, as a first visit finds it. index.html holds it for the first paint.
import { settled } from "./scenes.js";

export const OPENING_FILE = "web/opening.html";

/** styles/stage.css shows one of these drawings, and stretches it to its box. */
const SCREENS = {
  "for-phone": { width: 390, height: 664 },
  "for-tablet": { width: 1024, height: 768 },
  "for-laptop": { width: 1366, height: 700 },
};

/** Runs in the page. */
function copyOfPage(drawings) {
  const app = document.querySelector(".app");
  const copy = app.cloneNode(true);
  // What a script has chosen or typed is not in the markup until it is put there.
  const fields = copy.querySelectorAll("select, input");
  for (const [place, field] of app.querySelectorAll("select, input").entries()) {
    if (field.matches("select")) fields[place].options[field.selectedIndex].setAttribute("selected", "");
    else fields[place].setAttribute("value", field.value);
  }
  copy.querySelector("[data-stage] .drawing").innerHTML = drawings;
  for (const target of copy.querySelectorAll(".target")) target.remove();
  // Yew sets attributes in no fixed order.
  for (const element of copy.querySelectorAll("*")) {
    const attributes = [...element.attributes].sort((a, b) => a.name.localeCompare(b.name));
    for (const attribute of attributes) element.setAttributeNode(element.removeAttributeNode(attribute));
  }
  return copy.outerHTML;
}

export async function openingPicture(page) {
  await page.goto(process.env.SITE);
  let drawings = "";
  for (const [name, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    await settled(page);
    await settled(page);
    const drawing = page.locator("[data-stage] .drawing > div");
    drawings += await drawing.evaluate(
      (own, className) => Object.assign(own.cloneNode(true), { className }).outerHTML,
      name,
    );
  }
  const copy = await page.evaluate(copyOfPage, drawings);
  return `<!-- Made from the real page by \`cargo xtask screenshots\`. -->\n<div class="opening">${copy}</div>\n`;
}
