// The last tab: what the check finds, and playing, printing and sharing the scenario.
import { addressOf, located } from "../address.js";
import { byId } from "../dom.js";
import { saveReply } from "../files.js";
import { leaveFor, posting, reach } from "../http.js";
import { notify, on, reloadOnReturn, sentence } from "../page.js";
import { once } from "../presses.js";
import * as scenarios from "../scenarios.js";
import { ask, onChange, rewrite, scenarioId, text } from "./document.js";

const PLAYTEST_GAMES = 100;
const OVERTAKEN = "The scenario has been changed since you began on its text. Put your text in its place?";
const { rules } = document.body.dataset;
const source = byId("source-text");
let checked = null;

/** Show what the check finds, unless that is showing already. */
export async function check() {
  const asked = text();
  if (asked === checked) return;
  checked = asked;
  byId("check").textContent = "Checking…";
  const reply = await ask("/api/workshop/check");
  if (asked !== checked) return;
  if (reply.message) byId("check").textContent = sentence(reply.message);
  else byId("check").innerHTML = reply.html;
}

/** A button that sends the scenario to the app. `use` gets the response, unless that is a refusal. */
function sending(selector, path, more, use) {
  on("click", selector, (button) =>
    once(button, async () => {
      await scenarios.edits.settle();
      const { title, text } = scenarios.find(scenarioId);
      const response = await reach(addressOf(path, rules), posting({ scenario: title, text, ...more(button) }));
      if (response?.ok) await use(response);
      else if (response) notify(sentence((await response.json()).message));
    }));
}

const goOn = (name) => async (response) => leaveFor((await response.json())[name]);

sending("[data-play]", "/api/games", ({ dataset }) => ({ seat: dataset.play, opponent: "scripted" }), goOn("address"));
sending("#playtest", "/api/playtests", () => ({ games: PLAYTEST_GAMES }), goOn("page"));
sending("#pack", "/api/pack", () => ({}), saveReply);
sending("#save-file", "/api/workshop/file", () => ({}), saveReply);

sending("#share", "/api/workshop/link", () => ({}), async (response) => {
  const { query, fragment } = await response.json();
  const link = byId("link");
  link.value = `${location.origin}${located("/workshop/edit")}${query && `?${query}`}#${fragment}`;
  link.hidden = false;
  link.select();
  // The newer clipboard API is closed to a page that came by plain HTTP over a network.
  notify(document.execCommand("copy") ? "The link is copied." : "Copy the link from its box.");
});

on("click", "[data-printout]", (button) => {
  // A browser lets a page open another only at the moment of a press.
  const tab = open("");
  if (!tab) return notify("Let Enfilade open pop-ups, or download the pack and print from that.");
  once(button, async () => {
    const reply = await ask("/api/workshop/print", { printout: button.dataset.printout });
    if (reply.message) {
      tab.close();
      return notify(sentence(reply.message));
    }
    tab.document.write(reply.html);
    tab.document.close();
    tab.setTimeout(() => tab.print());
  });
});

const inLines = () => text().replace(/\r\n?/g, "\n");

function keepText() {
  if (!source.value.trim() || source.value === source.defaultValue) return;
  if (source.defaultValue !== inLines() && !confirm(OVERTAKEN)) return;
  rewrite("Edited the text", (source.defaultValue = source.value));
}

source.addEventListener("change", keepText);
addEventListener("pagehide", keepText);
on("click", "#keep-text", keepText);

onChange(({ mistakes }) => {
  for (const each of document.querySelectorAll("[data-if-sound]")) each.disabled = mistakes.length > 0;
  byId("link").hidden = true;
  if (source.value === source.defaultValue) source.value = source.defaultValue = inLines();
});

for (const link of document.querySelectorAll("[data-with-own]")) link.search += `&own=${scenarioId}`;
reloadOnReturn();
