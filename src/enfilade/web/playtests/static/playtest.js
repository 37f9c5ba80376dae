// Starts a playtest or fetches a pack from the form, and follows one that is running.
import { on, reach, say, sentence, textOf } from "/static/page.js";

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

on("change", "#scenario-file", async (input) => {
  const [file] = input.files;
  const refuse = (message) => complain("scenario", message);
  const text = await (file.size > LARGEST_FILE ? refuse("that is larger than the limit of 1 MB.") : textOf(file, refuse));
  if (text !== undefined) {
    const option = new Option(file.name, file.name, false, true);
    option.dataset.text = text || "\n";
    document.getElementById("input-scenario").add(option);
  }
  input.value = "";
});

/** Post the form's fields, or those named. Gives the response, unless it was a refusal. */
async function post(address, button, names) {
  const form = button.form;
  for (const error of form.querySelectorAll(".error")) error.textContent = "";
  const asked = { text: form.elements.scenario.selectedOptions[0].dataset.text };
  for (const [name, value] of new FormData(form)) {
    if (!names || names.includes(name)) (asked[name] ??= []).push(value);
  }
  button.disabled = true;
  const response = await reach(address, { method: "POST", body: JSON.stringify(asked) });
  button.disabled = false;
  if (!response || response.ok) return response;
  const refusal = await response.json();
  complain(refusal.field, refusal.message);
  return null;
}

on("submit", "#playtest", async (form, event) => {
  event.preventDefault();
  const response = await post(form.action, form.querySelector(".primary"));
  if (response) location.assign((await response.json()).page);
});

on("click", "#pack", async (button) => {
  const response = await post("/api/pack", button, ["scenario", "rules", "packed", "set"]);
  if (!response) return;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "pack.zip" }).click();
});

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

if (running) follow();
