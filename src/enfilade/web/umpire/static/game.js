// The umpire's page. A first tap opens a panel, and a second makes an entry.
import { byId } from "/static/dom.js";
import "/static/games/copyable.js";
import { on } from "/static/page.js";
import "/static/phones/switch.js";
import { once } from "/static/presses.js";
import "./dice.js";
import { closePanel, forgetTyping, openPanel } from "./panel.js";
import { closePlot, unlock } from "./plot.js";
import { ask, enter, follow, refresh, rolling, setRolling, shared, show } from "./screen.js";

function closeAll() {
  closePanel();
  closePlot();
}

/** A form's fields as an entry. Their values are JSON, but for what is typed. */
function entryOf(form) {
  const entry = { do: form.dataset.do };
  for (const field of form.querySelectorAll("[name]")) {
    if ("listed" in field.dataset) entry[field.name] ??= [];
    if (!field.value || (["checkbox", "radio"].includes(field.type) && !field.checked)) continue;
    const value = "text" in field.dataset ? field.value : field.type === "number" ? field.valueAsNumber : JSON.parse(field.value);
    entry[field.name] = "listed" in field.dataset ? [...entry[field.name], value] : value;
  }
  return entry;
}

on("click", "#screen [data-where]", (key) => openPanel(`location?where=${encodeURIComponent(key.dataset.where)}`));
on("change", "#rolling", (box) => setRolling(box.checked));

on("click", "[data-entries]", (button) =>
  once(button, async () => {
    const secret = button.closest("#private") ? { unlock: unlock() } : {};
    const rolled = button.matches(".rolled") ? { roll: true } : {};
    if (await enter(JSON.parse(button.dataset.entries), { ...secret, ...rolled })) closeAll();
  }));

on("submit", "form[data-do]", (form, event) => {
  event.preventDefault();
  once(form, async () => (await enter([entryOf(form)])) && forgetTyping(form));
});

on("click", "[data-invite]", (button) =>
  once(button, async () => {
    const text = (!button.dataset.warning || confirm(button.dataset.warning)) && (await ask("/invite", {}));
    if (text) show(text);
  }));

document.addEventListener("panel", () => byId("rolling") && (byId("rolling").checked = rolling()));
document.addEventListener("phones", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
if (!shared) follow();
