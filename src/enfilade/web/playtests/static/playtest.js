// Starts a playtest from the form, and follows one that is running.
import { on, reach, say } from "/static/page.js";

const POLL = 400;
const LARGEST_FILE = 1_000_000;

function complain(field, message) {
  const place = document.getElementById(`error-${field}`) ?? document.getElementById("refusal");
  const words = place.id === "refusal" ? message : message.replace(RegExp(`^${field}: `), "");
  place.textContent = words[0].toUpperCase() + words.slice(1);
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView({ block: "nearest" });
  say(message);
}

on("change", "#scenario-file", async (input) => {
  const [file] = input.files;
  if (file.size > LARGEST_FILE) {
    complain("scenario", "that is larger than the limit of 1 MB.");
  } else {
    const option = new Option(file.name, file.name, false, true);
    option.dataset.text = (await file.text()) || "\n";
    document.getElementById("input-scenario").add(option);
  }
  input.value = "";
});

on("submit", "#playtest", async (form, event) => {
  event.preventDefault();
  for (const error of form.querySelectorAll(".error")) error.textContent = "";
  const asked = { text: form.elements.scenario.selectedOptions[0].dataset.text };
  for (const [name, value] of new FormData(form)) (asked[name] ??= []).push(value);
  const button = form.querySelector(".primary");
  button.disabled = true;
  const response = await reach(form.action, { method: "POST", body: JSON.stringify(asked) });
  const reply = await response?.json();
  button.disabled = false;
  if (response?.ok) location.assign(reply.page);
  else if (reply) complain(reply.field, reply.message);
});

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
