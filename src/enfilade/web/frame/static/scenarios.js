// The player's library of scenarios, which this browser alone keeps.
//
// A scenario is { id, title, text, picture, time, done, undone, order, binned }. A step in `done` or
// `undone` holds only the stretch of text that it changes, so a long history takes little room.
// Edits name things by their places in lists, and `order` counts the steps that have shifted those.
import { addressOf } from "./address.js";
import { persistJson, posting } from "./http.js";
import { notify, sentence } from "./page.js";
import { dropPictures, keepPicture, pictureOf } from "./pictures.js";
import { editQueue } from "./queue.js";
import { allStored, newId, store, stored, watch as watchStored } from "./storage.js";

const MOST_STEPS = 200;
const MOST_LETTERS = 50_000;
const STALE = "The scenario had just changed, so that was not done. Try it again.";
const PREFIX = "scenario.";
const QUEUE = `${PREFIX}edits`;

const isScenario = (each) => [each?.id, each?.title, each?.text].every((part) => typeof part === "string");
const keep = (scenario) => store(PREFIX + scenario.id, scenario);

/** Whether a name in storage is one of this library's. */
export const owns = (name) => name.startsWith(PREFIX);
export const find = (id) => stored(PREFIX + id) ?? undefined;
export const watch = (handle) => watchStored(owns, handle);
export const update = (id, changes) => keep({ ...find(id), ...changes });

/** Those in some stored values, or in this browser's, with the latest first. */
export function all(values = allStored()) {
  const found = Object.entries(values).filter(([name, each]) => owns(name) && isScenario(each));
  return found.map(([, scenario]) => scenario).sort((one, other) => other.time - one.time);
}

export const shelved = () => all().filter((scenario) => !scenario.binned);

export function add({ id = newId(), title, text, picture, binned, time = Date.now() }) {
  keep({ id, title, text, picture, binned, time, done: [], undone: [], order: 0 });
  return id;
}

/** The id of the scenario that has this text, which is added if there is none. */
export const admit = ({ title, text }) => shelved().find((each) => each.text === text && !each.picture)?.id ?? add({ title, text });

const picturesIn = ({ done, undone, ...now }) => [now, ...done, ...undone].flatMap(({ picture }) => picture?.id ?? []);

/** Forget a scenario for good, with the pictures that no other has. */
export function discard(id) {
  const pictures = picturesIn(find(id));
  store(PREFIX + id, null);
  const wanted = all().flatMap(picturesIn);
  return dropPictures(pictures.filter((each) => !wanted.includes(each)));
}

/** What turns one text into another: put `text` in place of all but its `head` and `tail`. */
function patch(from, to) {
  const most = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < most && from[head] === to[head]) head++;
  while (head + tail < most && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { head, tail, text: to.slice(head, to.length - tail) };
}

const stepBack = (now, { text, title, picture }) => ({ ...patch(now.text, text), title, picture });

function stepped(scenario, { head, tail, text, title, picture }) {
  const whole = scenario.text.slice(0, head) + text + scenario.text.slice(scenario.text.length - tail);
  return { ...scenario, text: whole, title, picture };
}

function trimmed(steps) {
  let letters = 0;
  const tooOld = steps.findLastIndex((step) => (letters += step.text.length) > MOST_LETTERS);
  return steps.slice(Math.min(tooOld + 1, steps.length - 1)).slice(-MOST_STEPS);
}

const alike = (one, other) => one.text === other.text && JSON.stringify(one.picture) === JSON.stringify(other.picture);

/** Add a step that changes a scenario's `text`, `title` or `picture`. Those of one `run` are one. */
export function record(id, { label, run, shifts = false, ...changes }) {
  const scenario = find(id);
  const now = { ...scenario, ...changes };
  if (alike(now, scenario)) return;
  const before = run && scenario.done.at(-1)?.run === run ? stepped(scenario, scenario.done.pop()) : scenario;
  const done = alike(now, before) ? scenario.done : trimmed([...scenario.done, { ...stepBack(now, before), label, run }]);
  keep({ ...now, time: Date.now(), done, undone: [], order: scenario.order + Number(shifts) });
}

/** Take a step from one history, and put its reverse on the other. Gives its label. */
function retrace(id, from, to) {
  const scenario = find(id);
  const step = scenario[from].pop();
  if (!step) return;
  const now = stepped(scenario, step);
  now[to].push({ ...stepBack(now, scenario), label: step.label });
  keep({ ...now, time: Date.now(), order: scenario.order + 1 });
  return step.label;
}

export const undo = (id) => retrace(id, "done", "undone");
export const redo = (id) => retrace(id, "undone", "done");

/** A change has `edits` to make, or a whole new `text`. Its names are looked up in its `rules`. */
async function resultOf(before, { label, edits = [], text, order, rules }, id) {
  const byPlace = edits.some(({ key }) => key.some(Number.isInteger));
  if (byPlace && order !== find(id).order) return void notify(STALE);
  const reply = await persistJson(addressOf("/api/workshop/edit", rules), posting({ text: text ?? before, edits }));
  if (reply.message) return void notify(sentence(reply.message));
  return { text: reply.text, title: reply.title || find(id)?.title, shifts: reply.shifts || text !== undefined, label };
}

export const edits = editQueue(QUEUE, { read: (id) => find(id)?.text, resultOf, record });

/** The pictures of all scenarios, by id, for a backup. */
export async function pictures() {
  const ids = all().flatMap(({ picture }) => picture?.id ?? []);
  return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, await pictureOf(id)])));
}

/** Add those of a backup's scenarios that are not here as they are there, and say how many. */
export async function takeIn(values, theirPictures) {
  const own = all();
  const fresh = all(values).filter((scenario) => !own.some((each) => alike(each, scenario)));
  for (const { id, time, ...scenario } of fresh) {
    const picture = theirPictures?.[scenario.picture?.id];
    if (typeof picture === "string") await keepPicture(scenario.picture.id, picture);
    add({ ...scenario, id: find(id) || !/^[\d-]+$/.test(id) ? newId() : id, time: Number(time) || Date.now() });
  }
  return fresh.length;
}

const CHOICE = "library:";

/** The library as choices for a form's field, each with its `value` and `title`. */
export const choices = () => shelved().map(({ id, title, time }) => ({ value: CHOICE + id, title, time }));

/** What a request says of the scenario that such a value stands for, if it does. */
export function chosen(value) {
  const scenario = value?.startsWith(CHOICE) && find(value.slice(CHOICE.length));
  return scenario ? { scenario: scenario.title, text: scenario.text } : null;
}

/** A page's address can choose one for it, as `?own=ID`. */
export const asked = () => CHOICE + new URLSearchParams(location.search).get("own");
