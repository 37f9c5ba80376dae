// The workshop's front page: the player's scenarios, and the ways to start another.
import { addressOf, located } from "../address.js";
import { button, byId, fill, html } from "../dom.js";
import { chosenText } from "../files.js";
import { posting, replyTo } from "../http.js";
import { notify, on, sentence, when } from "../page.js";
import * as scenarios from "../scenarios.js";

const { rules } = document.body.dataset;
const editorOf = (id) => addressOf(located("/workshop/edit"), `id=${id}`, rules);
const refuse = (message) => void (byId("refusal").textContent = sentence(message));

async function rename(id, title) {
  const edits = [{ op: "set", key: ["title"], value: title }];
  scenarios.edits.queue(id, { label: "Renamed it", edits, rules });
  await scenarios.edits.settle();
  draw();
}

function askName({ id, title }) {
  const name = prompt("A new name for this scenario:", title)?.trim();
  if (name) rename(id, name);
}

function copy({ title, text, picture }) {
  const name = `Copy of ${title}`;
  rename(scenarios.add({ title: name, text, picture }), name);
}

function bin({ id, title }, binned) {
  scenarios.update(id, { binned });
  if (binned) notify(`“${title}” is deleted. You can bring it back, under Deleted.`);
  draw();
}

function discard({ id, title }) {
  if (!confirm(`Delete “${title}” for good?`)) return;
  scenarios.discard(id);
  draw();
}

function row(scenario) {
  const { id, title, time, binned } = scenario;
  const action = (words, work) => button(words, () => work(scenario), { kind: "quiet", "aria-label": `${words}: ${title}` });
  const actions = binned
    ? [action("Bring back", (each) => bin(each, false)), action("Delete for good", discard)]
    : [action("Rename", askName), action("Copy", copy), action("Delete", (each) => bin(each, true))];
  const name = [html("b", {}, title), html("small", {}, `Changed ${when(time)}`)];
  return html("li", {},
    html(binned ? "span" : "a", { class: "game", href: !binned && editorOf(id) }, name),
    html("span", { class: "actions" }, !binned && html("a", { class: "button", href: editorOf(id), "aria-label": `Open: ${title}` }, "Open"), actions));
}

function draw() {
  for (const [id, binned] of [["shelved", false], ["binned", true]]) {
    const rows = scenarios.all().filter((each) => Boolean(each.binned) === binned).map(row);
    fill(byId(id), rows).parentElement.hidden = !rows.length;
  }
}

async function open(asked) {
  refuse("");
  const reply = await replyTo("/api/workshop/start", posting(asked));
  if (reply.message) refuse(reply.message);
  else if (reply.text) location.assign(editorOf(scenarios.admit(reply)));
}

on("click", "[data-family]", ({ dataset }) => open({ source: `${dataset.family}:${Math.floor(Math.random() * 1e6)}` }));

on("change", "#open-file", async (input) => {
  const file = await chosenText(input, refuse);
  if (file) open({ source: file.name, text: file.text });
});

// A link from another copy of Enfilade names an address that this device may not have.
on("click", "#open-link", () => {
  const pasted = prompt("Paste the scenario’s link:")?.replace(/\s/g, "");
  if (!pasted) return;
  const [, query = "", link] = pasted.match(/(?:\?([^#]*))?#scenario=([\w-]+)/) ?? [];
  if (!link) return refuse("that is not a link to a scenario. Copy the whole link.");
  location.assign(`${addressOf(located("/workshop/edit"), query)}#scenario=${link}`);
});

scenarios.watch(draw);
draw();
scenarios.edits.settle().then(draw);
