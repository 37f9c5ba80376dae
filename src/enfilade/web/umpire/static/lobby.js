// Starts and deletes umpired games.
import { complain, form, startWith } from "/static/games/starting.js";
import { reach } from "/static/http.js";
import { on, reloadOnReturn } from "/static/page.js";
import { once } from "/static/presses.js";
import * as scenarios from "/static/scenarios.js";
import { builtText } from "./builder.js";
import { mapless } from "./mapless.js";

for (const { value, title } of scenarios.choices()) form.elements.scenario.add(new Option(title, value, false, value === scenarios.asked()));
reloadOnReturn(); // The list of games has changed.

startWith(async () => {
  const { scenario, mapped, spots, seat } = Object.fromEntries(new FormData(form));
  const text = await builtText();
  const own = text ? { scenario: "your game", text, mapped: false } : { mapless: mapless() };
  const table = scenario ? { scenario, mapped: Boolean(mapped), ...scenarios.chosen(scenario) } : own;
  return { ...table, spots, seat: seat || null };
});

on("click", "[data-delete]", (button) =>
  once(button, async () => {
    if (!confirm(button.dataset.warning)) return;
    const response = await reach(`/api/umpire/${button.dataset.delete}`, { method: "DELETE" });
    if (response?.ok) location.reload();
    else if (response) complain((await response.json()).message);
  }));
