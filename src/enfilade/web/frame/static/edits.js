// Edits of house rules. This is the only way in which a set's rules change.
import { addressOf } from "./address.js";
import * as library from "./library.js";
import { persistJson } from "./http.js";
import { notify, sentence } from "./page.js";
import { editQueue } from "./queue.js";

/** What a change makes of some rules: { rules, label }, or nothing if it cannot be made. */
export async function resultOf(rules, change) {
  const reply = await persistJson(addressOf("/api/house/edit", change, rules));
  if (reply.rules) return reply;
  notify(sentence(reply.message));
}

const read = (id) => library.find(id) && library.rulesOf(library.find(id));

export const { queue, settle, unsettled } = editQueue("edits", { read, resultOf, record: library.record });
