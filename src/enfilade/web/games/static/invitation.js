// Keeps the invitation on the table's page up to date, and works its buttons.
import { located } from "/static/address.js";
import { reach } from "/static/http.js";
import { on } from "/static/page.js";
import "/static/phones/switch.js";
import { once } from "/static/presses.js";
import "./copyable.js";
import { ask, key } from "./table/seat.js";

const place = document.getElementById("inviting");
let asked = 0, shown = null;

async function refresh() {
  const number = ++asked;
  const response = await reach(located(`/play/${key}/invitation`));
  const fresh = response?.ok ? await response.text().catch(() => null) : null;
  if (fresh === null || number !== asked || fresh === shown) return;
  place.innerHTML = shown = fresh;
}

// Once it has nothing to show, nothing in the game can bring it back.
document.addEventListener("scene", () => place.querySelector("section") && refresh());
document.addEventListener("phones", refresh);

on("click", "[data-invite]", (button) =>
  once(button, async () => {
    if (button.dataset.warning && !confirm(button.dataset.warning)) return;
    await ask("/invite", {});
    await refresh();
  }));
