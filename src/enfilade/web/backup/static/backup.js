// Writes and reads the backup file: what this browser keeps, and what the app keeps for it.
import * as library from "/static/library.js";
import { chosenText, saveAs } from "/static/files.js";
import { posting, replyTo } from "/static/http.js";
import { on, sentence } from "/static/page.js";
import { once } from "/static/presses.js";
import * as scenarios from "/static/scenarios.js";
import { allStored, store, stored } from "/static/storage.js";

const FORMAT = "enfilade-backup";
const NOUNS = { games: "game", playtests: "playtest", scenarios: "scenario", sets: "set of rules", umpire: "umpired game" };
const PLURALS = { sets: "sets of rules", umpire: "umpired games" };

const tell = (words) => (document.getElementById("outcome").textContent = words);
const refuse = (message) => void (document.getElementById("refusal").textContent = sentence(message));
const isObject = (value) => value?.constructor === Object;

function listed(counts) {
  const words = ([name, count]) => `${count} ${count === 1 ? (NOUNS[name] ?? name) : (PLURALS[name] ?? name)}`;
  return new Intl.ListFormat("en-GB").format(Object.entries(counts).filter(([, count]) => count).map(words));
}

on("click", "#back-up", (button) =>
  once(button, async () => {
    refuse("");
    const reply = await replyTo("/api/backup");
    if (!reply.parts) return refuse(reply.message ?? "");
    const { edits, ...browser } = allStored();
    const text = JSON.stringify({ format: FORMAT, version: 1, browser, pictures: await scenarios.pictures(), parts: reply.parts });
    const download = `enfilade-${new Date().toLocaleDateString("sv")}.json`;
    saveAs(download, new Blob([text], { type: "application/json" }));
    const counts = Object.entries(reply.parts).map(([name, items]) => [name, items.length]);
    tell(`${download} has ${listed({ sets: library.sets().length, scenarios: scenarios.all().length, ...Object.fromEntries(counts) })}.`);
    if (reply.withheld) refuse(`It leaves out ${listed({ games: reply.withheld })} still being played, whose secrets stay on the computer that runs Enfilade.`);
  }));

/** Lists gain what they lack. Of two single values, the one that is here stays. */
function merged(here, there) {
  if (Array.isArray(here) && Array.isArray(there)) {
    const known = new Set(here.map((each) => JSON.stringify(each)));
    return [...here, ...there.filter((each) => !known.has(JSON.stringify(each)))];
  }
  if (!isObject(here) || !isObject(there)) return here ?? there;
  return Object.fromEntries(Object.keys({ ...here, ...there }).map((name) => [name, merged(here[name], there[name])]));
}

function backupIn(text) {
  let backup = null;
  try {
    backup = JSON.parse(text);
  } catch {
    // It is refused below.
  }
  if (backup?.format === FORMAT && backup.version > 1) return refuse("A later version of Enfilade made this backup. Update this one.");
  const whole = backup?.format === FORMAT && isObject(backup.browser) && isObject(backup.parts) && Object.values(backup.parts).every(Array.isArray);
  return whole ? backup : refuse("This is not a whole backup. A saved game is imported under Play, and a rule file under Rules.");
}

async function restore({ browser: { library: theirs, ...others }, pictures, parts }) {
  const [added, faults] = [{ sets: library.takeIn(theirs), scenarios: await scenarios.takeIn(others, pictures) }, []];
  for (const [name, value] of Object.entries(others)) {
    if (!scenarios.owns(name)) store(name, merged(stored(name), value));
  }
  for (const [name, items] of Object.entries(parts)) {
    added[name] = 0;
    for (const [index, item] of items.entries()) {
      tell(`Restoring ${name}: ${index + 1} of ${items.length}…`);
      const reply = await replyTo(`/api/backup/${encodeURIComponent(name)}`, posting(item));
      if (reply.new) added[name]++;
      else if (reply.new !== false) faults.push(sentence(reply.message ?? "Enfilade did not answer."));
    }
  }
  tell(listed(added) ? `Restored ${listed(added)}.` : faults.length ? "" : "Everything in that backup is here already.");
  if (faults.length) refuse(`${faults.length} could not be restored. ${[...new Set(faults)].join(" ")}`);
}

on("change", "#restore", (input) =>
  once(input.parentElement, async () => {
    tell("");
    refuse("");
    const file = await chosenText(input, refuse, { most: Infinity });
    const backup = file && backupIn(file.text);
    if (backup) await restore(backup);
  }));

const lasting = document.getElementById("lasting");
if (lasting) lasting.hidden = Boolean(await navigator.storage?.persisted?.());
