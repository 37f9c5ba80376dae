// The workshop's forms for forces and terms, in place of the short form. They edit a scenario's
// text, which a hidden field holds, so that it is kept with the rest of the form's draft.
import { addressOf } from "/static/address.js";
import { byId } from "/static/dom.js";
import { complain, form } from "/static/games/starting.js";
import { persistJson, posting } from "/static/http.js";
import { changed, on } from "/static/page.js";
import { once } from "/static/presses.js";
import { Panel } from "/static/workshop/panel.js";
import { mapless } from "./mapless.js";

const { built } = form.elements;
let edited = Promise.resolve();

async function post(path, sent) {
  const reply = await persistJson(addressOf(path, document.body.dataset.rules), posting(sent));
  complain(reply.message);
  return reply;
}

function keep(text) {
  built.value = text;
  changed(built);
}

/** Edits are made one at a time, each to the text that the last one left. */
const edit = (_, edits) => (edited = edited.then(async () => keep((await post("/api/workshop/edit", { text: built.value, edits })).text ?? built.value)));

const panels = Object.fromEntries(
  [...byId("builder").querySelectorAll("[data-form]")].map((element) => {
    const draw = () => post(`/api/workshop/panel/${element.dataset.form}`, { text: built.value, mapped: false });
    return [element.dataset.form, new Panel(element, { draw, edit })];
  }),
);

function show() {
  form.classList.toggle("building", Boolean(built.value));
  const shown = form.elements.building.value;
  for (const element of byId("builder").querySelectorAll("[data-form]")) element.hidden = element.dataset.form !== shown;
  if (built.value) panels[shown].draw();
}

/** The scenario as it has been built, if it has, once every edit is in it. */
export const builtText = () => edited.then(() => built.value);

on("click", "#build", (button) =>
  once(button, async () => {
    keep((await post("/api/umpire/draft", { mapless: mapless() })).text ?? "");
    show();
  }));

on("click", "#unbuild", () => {
  if (!confirm("Go back to the short form, and lose what you have built here?")) return;
  keep("");
  show();
});

on("change", "[name=building]", show);
on("keydown", "#builder input", (_, event) => event.key === "Enter" && event.preventDefault());
form.addEventListener("restored", show);
show();
