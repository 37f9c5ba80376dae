// The panel of choices that slides over a game's screen.
import { byId } from "/static/dom.js";
import { on } from "/static/page.js";
import { store, stored } from "/static/storage.js";
import { catchBack } from "./closing.js";
import { ask } from "./screen.js";

const shade = byId("panel");
let opened = 0;

/** What is being typed outlasts its panel, which the other phone's next entry closes. */
const draftOf = (form) => `draft.umpire.${form.dataset.do}`;
export const forgetTyping = (form) => store(draftOf(form), null);

export function closePanel() {
  opened++;
  shade.hidden = true;
  shade.firstElementChild.replaceChildren();
}

export async function openPanel(name) {
  const number = ++opened;
  const text = await ask(`/panels/${name}`);
  if (!text || number !== opened) return;
  const panel = Object.assign(shade.firstElementChild, { innerHTML: text });
  for (const field of panel.querySelectorAll("[data-text]")) field.value = stored(draftOf(field.form)) ?? "";
  document.dispatchEvent(new Event("panel"));
  shade.hidden = false;
  catchBack();
  panel.scrollTop = 0;
  panel.focus();
}

on("input", "#panel [data-text]", (field) => store(draftOf(field.form), field.value || null));
on("click", "[data-panel]", (button) => openPanel(button.dataset.panel));
on("click", "#panel", (_, event) => event.target === shade && closePanel());
document.addEventListener("closing", closePanel);
// A panel's buttons were for the game as it stood when it was opened.
document.addEventListener("screen", closePanel);
