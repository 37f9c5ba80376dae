// Starts, imports and deletes games.
import { html } from "/static/dom.js";
import { chosenText } from "/static/files.js";
import { reach } from "/static/http.js";
import { changed, on, reloadOnReturn, when } from "/static/page.js";
import "/static/phones/switch.js";
import { once } from "/static/presses.js";
import * as scenarios from "/static/scenarios.js";
import { complain, form, openGame, startWith } from "./starting.js";

const file = document.getElementById("scenario-file");
const { fileName, fileText } = form.elements;
const option = (name, value) => form.querySelector(`[name=${name}][value=${CSS.escape(value)}]`);
const caption = (input, words) => (input.parentNode.querySelector("small").textContent = words);

function describe() {
  const { dataset } = form.querySelector("[name=scenario]:checked");
  for (const seat of ["attacker", "defender"]) caption(option("seat", seat), dataset[seat] ?? "");
  if (fileName.value) caption(option("scenario", "file"), fileName.value);
  // On a small screen, the other choices are out of sight when Start is pressed.
  const sides = form.elements.opponent.value === "one-device" ? ":not(#sides *)" : "";
  const chosen = [...form.querySelectorAll(`.option:has(:checked:not([value=screen])) > b${sides}`)];
  document.getElementById("chosen").textContent = chosen.map((title) => title.firstChild.data.trim()).join(" · ");
}

document.getElementById("own-scenarios").prepend(
  ...scenarios.choices().map(({ value, title, time }) =>
    html("label", { class: "option" },
      html("input", { type: "radio", name: "scenario", value, checked: value === scenarios.asked() }),
      html("b", {}, title),
      html("small", {}, `From your workshop. Changed ${when(time)}.`))),
);
describe();
reloadOnReturn(); // The list of games has changed.
for (const type of ["change", "restored"]) form.addEventListener(type, describe);

option("scenario", "file").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  complain();
  if (!file.files.length) return;
  const chosen = await chosenText(file, complain);
  [fileName.value, fileText.value] = [chosen?.name ?? "", chosen?.text ?? ""];
  changed(fileText);
  describe();
});

startWith(() => {
  const { scenario, seat, opponent, where } = Object.fromEntries(new FormData(form));
  const asked = { scenario, seat, opponent, real_table: where === "table" };
  if (option("scenario", scenario).closest("#families")) asked.scenario += `:${Math.floor(Math.random() * 1e6)}`;
  if (scenario !== "file") return { ...asked, ...scenarios.chosen(scenario) };
  if (fileName.value) return { ...asked, scenario: fileName.value, text: fileText.value };
  file.click();
});

on("change", "#import", async (input) => {
  const [body] = input.files;
  input.value = "";
  if (body) await openGame("/api/games/import", { method: "POST", body }, "games-error");
});

on("click", "[data-delete]", (button) =>
  once(button, async () => {
    const { delete: key, warning } = button.dataset;
    const remove = (concede) => reach(`/api/games/${key}?concede=${concede}`, { method: "DELETE" });
    const concedes = "concedes" in button.dataset;
    if (!confirm(concedes ? button.dataset.concession : warning)) return;
    let response = await remove(concedes);
    // A friend has joined since this list was made.
    if (response?.status === 409 && confirm(button.dataset.concession)) response = await remove(true);
    if (response?.ok) location.reload();
    else if (response) complain((await response.json()).message, "games-error");
  }));
