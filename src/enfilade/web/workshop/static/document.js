// The scenario that is open. Its text in the library is the truth, and the app says what it means.
import { addressOf, located } from "../address.js";
import { persistJson, posting } from "../http.js";
import { notify, sentence } from "../page.js";
import { keepPicture, pictureOf } from "../pictures.js";
import * as scenarios from "../scenarios.js";
import { handOver, newId } from "../storage.js";

const NO_ROOM = "This browser has no room for the picture. Delete a scenario that has one, for good.";
const { rules } = document.body.dataset;

/** Go back to the library. Nothing that waits for this goes on. */
function leave(words) {
  handOver({ words });
  return new Promise(() => location.replace(located("/workshop")));
}

/** The address names one of the library's, or a table to start from, or holds a whole scenario. */
async function opened() {
  const query = new URLSearchParams(location.search);
  const [id, source, link] = [query.get("id"), query.get("from"), new URLSearchParams(location.hash.slice(1)).get("scenario")];
  if (scenarios.find(id)) return id;
  if (!source && !link) await leave("That scenario is not in this browser. To send one, use Share in its Finish tab.");
  const reply = await persistJson("/api/workshop/start", posting({ source, link }));
  if (reply.message) await leave(sentence(reply.message));
  const admitted = scenarios.admit(reply);
  query.delete("from");
  query.set("id", admitted);
  history.replaceState(history.state, "", `?${query}`);
  return admitted;
}

export const scenarioId = await opened();
const current = () => scenarios.find(scenarioId);
const stateOf = ({ text, picture, order }) => JSON.stringify([text, picture, order]);
const listeners = [];
let shown = null;
let asking = null;

export const text = () => current().text;

/** Post the scenario's text, with anything more, and give the app's reply. */
export const ask = (path, more = {}) => persistJson(addressOf(path, rules), posting({ text: text(), ...more }));

/** Bring every listener up to date. Only one call is out at a time, and the latest text wins. */
async function refresh() {
  if (!current()) await leave("That scenario has been deleted.");
  while (shown?.state !== stateOf(current())) await (asking ??= look().finally(() => (asking = null)));
}

async function look() {
  const scenario = current();
  const view = await ask("/api/workshop/view");
  if (stateOf(scenario) !== stateOf(current())) return;
  shown = { state: stateOf(scenario), order: scenario.order, view };
  if (view.message) return notify(sentence(view.message));
  for (const listener of listeners) listener(view);
}

/** Hear of the scenario as it is now, and after every change to it. */
export function onChange(listener) {
  listeners.push(listener);
  if (shown?.view.document) listener(shown.view);
}

/** The `order` of the scenario as it is shown now, which an edit that is made from it carries. */
export const shownOrder = () => shown?.order;

async function change(what, run) {
  const before = text();
  scenarios.edits.queue(scenarioId, { ...what, rules }, run);
  await scenarios.edits.settle();
  await refresh();
  return text() !== before;
}

/** Make some edits as one step, and say whether they were made. Steps of one `run` are one. */
export const edit = (label, edits, { run, order = shownOrder() } = {}) => change({ label, edits, order }, run);

/** Put a whole new text in place of the one that is shown. */
export const rewrite = (label, whole) => change({ label, text: whole });

/** The picture under the map, as it was given to `setPicture`, or null. */
export async function picture() {
  const { id, ...laid } = current().picture ?? {};
  const jpeg = id && (await pictureOf(id));
  return jpeg ? { jpeg, ...laid } : null;
}

/** Lay a picture under the map, as one step: its `jpeg` as text, with anything more. Null lifts it. */
export async function setPicture(label, given, { run } = {}) {
  const { jpeg, ...laid } = given ?? {};
  const same = jpeg && jpeg === (await picture())?.jpeg;
  const id = same ? current().picture.id : newId();
  if (jpeg && !same && !(await keepPicture(id, jpeg))) return notify(NO_ROOM);
  await scenarios.edits.settle();
  scenarios.record(scenarioId, { label, run, picture: jpeg && { id, ...laid } });
  await refresh();
}

async function step(move, word) {
  await scenarios.edits.settle();
  const label = move(scenarioId);
  if (label) notify(`${word}: ${label}`);
  await refresh();
}

export const undo = () => step(scenarios.undo, "Undone");
export const redo = () => step(scenarios.redo, "Done again");

scenarios.watch(refresh);
scenarios.edits.settle().then(refresh);
