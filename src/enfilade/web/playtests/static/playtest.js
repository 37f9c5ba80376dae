// Starts a playtest or fetches a pack from the form, and follows one that is running.
import { located } from "/static/address.js";
import { changed, on, reach, reloadOnReturn, saveReply, say, sentence, textOf } from "/static/page.js";
import { once } from "/static/presses.js";
import * as library from "/static/scenarios.js";

const POLL = 400;
const LARGEST_FILE = 1_000_000;

function complain(field, message) {
  const place = document.getElementById(`error-${field}`) ?? document.getElementById("refusal");
  const words = place.id === "refusal" ? message : message.replace(RegExp(`^${field}: `), "");
  place.textContent = sentence(words);
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView({ block: "nearest" });
  say(message);
}

const scenarios = document.getElementById("input-scenario");

if (scenarios && library.choices().length) {
  const group = scenarios.appendChild(Object.assign(document.createElement("optgroup"), { label: "Your scenarios" }));
  group.append(...library.choices().map(({ title, value }) => new Option(title, value, false, value === library.asked())));
}

/** Make a file the chosen scenario, in place of any that was loaded before. */
function holdFile(name, text, label = name) {
  for (const option of [...scenarios.options]) {
    if ("own" in option.dataset || (option.value === name && option.text === name)) option.remove();
  }
  Object.assign(scenarios.appendChild(new Option(label, name, false, true)).dataset, { own: "", text });
}

// The page came from "Change and run again", with the file of that run.
const given = document.getElementById("own-file");
const namesake = (title) => library.shelved().find((each) => each.title === title);
if (given) holdFile(scenarios.value, given.dataset.text, scenarios.value + (namesake(scenarios.value) ? " (as it was run)" : ""));

// A report leads back to the workshop, if its scenario is there.
const toWorkshop = document.getElementById("to-workshop");
const original = namesake(toWorkshop?.dataset.title);
if (original) Object.assign(toWorkshop, { hidden: false }).search += `&id=${original.id}`;

on("change", "#scenario-file", async (input) => {
  const [file] = input.files;
  const refuse = (message) => complain("scenario", message);
  const text = await (file.size > LARGEST_FILE ? refuse("that is larger than the limit of 1 MB.") : textOf(file, refuse));
  if (text !== undefined) {
    holdFile(file.name, text || "\n");
    changed(scenarios);
  }
  input.value = "";
});

const OF_THE_SCENARIO = ["scenario", "rules", "packed", "set"];

/** The form's fields as a request, or only those named. */
function request(form, names) {
  const asked = { text: form.elements.scenario.selectedOptions[0].dataset.text };
  for (const [name, value] of new FormData(form)) {
    if (!names || names.includes(name)) (asked[name] ??= []).push(value);
  }
  return { method: "POST", body: JSON.stringify({ ...asked, ...library.chosen(scenarios.value) }) };
}

/** Gives the response, unless it was a refusal. */
async function post(form, address, names) {
  for (const error of form.querySelectorAll(".error")) error.textContent = "";
  const response = await reach(address, request(form, names));
  if (!response || response.ok) return response;
  const refusal = await response.json();
  complain(refusal.field, refusal.message);
  return null;
}

/** Offer the chosen scenario's levers. Any mistake in it is told when the playtest is started. */
async function offerLevers() {
  const asked = request(scenarios.form, OF_THE_SCENARIO);
  const response = await reach("/api/levers", asked);
  const levers = response?.ok ? await response.json() : {};
  if (asked.body !== request(scenarios.form, OF_THE_SCENARIO).body) return;
  const list = scenarios.form.elements.balance;
  const chosen = list.value in levers ? list.value : "";
  const options = Object.entries(levers).map(([key, name]) => new Option(name, key));
  for (const option of options) option.dataset.own = "";
  list.replaceChildren(list.options[0], ...options);
  list.value = chosen;
}

on("change", "#input-scenario", offerLevers);
// By then any draft of the form is back.
if (scenarios) addEventListener("load", offerLevers);

on("submit", "#playtest", (form, event) => {
  event.preventDefault();
  once(form.querySelector(".primary"), async () => {
    const run = await (await post(form, form.action))?.json();
    // The button stays busy until the run's page has replaced this one.
    if (run) await new Promise(() => location.assign(located(run.page)));
  });
});

on("click", "#pack", (button) =>
  once(button, async () => {
    const response = await post(button.form, "/api/pack", OF_THE_SCENARIO);
    if (response) await saveReply(response);
  }));

// Until now the browser would have sent the form by itself, and started nothing.
for (const button of document.querySelectorAll("#playtest .primary, #pack")) button.disabled = false;

const running = document.getElementById("running");

async function follow() {
  const response = await reach(running.dataset.address);
  const run = await response?.json().catch(() => null);
  if (run && run.state !== "running") return location.reload();
  if (run?.played) {
    Object.assign(running.querySelector("progress"), { max: run.of, value: run.played });
    document.getElementById("standing").textContent = run.words;
  }
  setTimeout(follow, POLL);
}

on("click", "#cancel", async (button) => {
  button.disabled = true;
  const response = await reach(`${running.dataset.address}/cancel`, { method: "POST" });
  if (response?.ok) button.textContent = "Cancelling…";
  else button.disabled = false;
});

on("click", "#delete", (button) =>
  once(button, async () => {
    if (!confirm("Delete this playtest and its report for good?")) return;
    if (await reach(button.dataset.address, { method: "DELETE" })) location.replace(located("/playtest"));
  }));

if (running) follow();
reloadOnReturn(); // Runs have gone on meanwhile.
