// On an error page: if the player's own rules cannot be loaded at all, offer the last that can.
// They are copied to a new set, so the set at fault is left as it is.
import { addressOf, located, rulesIn } from "./address.js";
import * as library from "./library.js";
import { reach } from "./http.js";
import { once } from "./presses.js";

const button = document.getElementById("rescue");
const mine = library.mine();
const fails = async (rules) => (await reach(addressOf("/api/house/edit", rules)))?.status === 400;

async function rescue() {
  const earlier = mine.steps.slice(0, mine.at).map((step) => step.rules);
  while (earlier.length && (await fails(earlier.at(-1)))) earlier.pop();
  const rules = earlier.at(-1) ?? "rules=standard";
  library.choose(library.add(`${mine.name}, as they last worked`, rules, `Copied from ${mine.name}`));
  location.replace(located("/rules"));
}

button.addEventListener("click", () => once(button, rescue));
if (rulesIn(location.search) === library.rulesOf(mine)) button.hidden = !(await fails(library.rulesOf(mine)));
