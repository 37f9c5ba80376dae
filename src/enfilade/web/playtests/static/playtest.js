// Starts a playtest or fetches a pack from the form, and follows one that is running.
import { located } from "/static/address.js";
import { chosenText, saveReply } from "/static/files.js";
import { leaveFor, posting, reach, replyTo } from "/static/http.js";
import { changed, on, reloadOnReturn, say, sentence } from "/static/page.js";
import { once } from "/static/presses.js";
import * as library from "/static/scenarios.js";

const POLL = 400;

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
  const file = await chosenText(input, (message) => complain("scenario", message));
  if (!file) return;
  holdFile(file.name, file.text || "\n");
  changed(scenarios);
});

const OF_THE_SCENARIO = ["scenario", "rules", "packed", "set"];

/** The form's fields as a request, or only those named. */
function request(form, names) {
  const asked = { text: form.elements.scenario.selectedOptions[0].dataset.text };
  for (const [name, value] of new FormData(form)) {
    if (!names || names.includes(name)) (asked[name] ??= []).push(value);
  }
  return posting({ ...asked, ...library.chosen(scenarios.value) });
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
    if (run) await leaveFor(run.page);
  });
});

on("click", "#pack", (button) =>
  once(button, async () => {
    const response = await post(button.form, "/api/pack", OF_THE_SCENARIO);
    if (response) await saveReply(response);
  }));

// They come disabled, since with no script the browser would send the form and start nothing.
for (const button of document.querySelectorAll("#playtest .primary, #pack")) button.disabled = false;

const running = document.getElementById("running");

async function follow() {
  const run = await replyTo(running.dataset.address);
  if (run.message || (run.state && run.state !== "running")) return location.reload();
  if (run.played) {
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
