// Starts, imports and deletes games.
import { on, reach, reloadOnReturn, sentence, textOf } from "/static/page.js";

const form = document.getElementById("new-game");
const file = document.getElementById("scenario-file");
const option = (name, value) => form.querySelector(`[name=${name}][value=${CSS.escape(value)}]`);
const caption = (input, words) => (input.parentNode.querySelector("small").textContent = words);
const complain = (id, message) => (document.getElementById(id).textContent = sentence(message));

async function send(address, options, errorId) {
  const response = await reach(address, options);
  const reply = response && response.status !== 204 ? await response.json() : {};
  complain(errorId, reply.message ?? "");
  if (reply.address) location.assign(reply.address);
  return response?.ok;
}

function describe() {
  const { dataset } = form.querySelector("[name=scenario]:checked");
  for (const seat of ["attacker", "defender"]) caption(option("seat", seat), dataset[seat] ?? "");
  // On a small screen, the other choices are out of sight when Start is pressed.
  const chosen = [...form.querySelectorAll(".option:has(:checked) > b")];
  document.getElementById("chosen").textContent = chosen.map((title) => title.firstChild.data.trim()).join(" · ");
}

// Choosing a rule set loads the page again, which must not lose the other choices.
for (const [name, value] of new URLSearchParams(sessionStorage.getItem("enfilade.new-game") ?? "")) {
  if (value !== "file") option(name, value)?.click();
}
describe();
reloadOnReturn(); // The list of games has changed.

form.addEventListener("change", () => {
  sessionStorage.setItem("enfilade.new-game", new URLSearchParams(new FormData(form)));
  describe();
});
option("scenario", "file").addEventListener("click", () => file.click());
file.addEventListener("change", () => caption(option("scenario", "file"), file.files[0]?.name ?? ""));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const asked = Object.fromEntries(new FormData(form));
  if (asked.scenario === "generated") asked.scenario += `:${Math.floor(Math.random() * 1e6)}`;
  if (asked.scenario === "file") {
    const [chosen] = file.files;
    if (!chosen) return file.click();
    const text = await textOf(chosen, (message) => complain("start-error", message));
    if (text === undefined) return;
    Object.assign(asked, { scenario: chosen.name, text });
  }
  event.submitter.disabled = true;
  await send(form.action, { method: "POST", body: JSON.stringify(asked) }, "start-error");
  event.submitter.disabled = false;
});
// Until now the browser would have sent the form by itself, and started nothing.
form.querySelector("button.primary").disabled = false;

on("change", "#import", async (input) => {
  await send("/api/games/import", { method: "POST", body: input.files[0] }, "games-error");
  input.value = "";
});

on("click", "[data-delete]", async ({ dataset }) => {
  if (!confirm(dataset.warning)) return;
  if (await send(`/api/games/${dataset.delete}`, { method: "DELETE" }, "games-error")) location.reload();
});
