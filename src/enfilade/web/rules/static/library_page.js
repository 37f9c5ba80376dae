// The library on the Rules page: its sets, their names and histories, and files that join it.
import { adopt, catchUp, followed, rulesInForce } from "../choice.js";
import { settle } from "../edits.js";
import * as library from "../library.js";
import { replyTo } from "../http.js";
import { on, sentence, when } from "../page.js";

const part = (name) => document.getElementById(`library-${name}`);
const shelved = () => library.sets().filter((set) => !set.binned);

function row(words, detail, data, current = false) {
  const line = part("row").content.firstElementChild.cloneNode(true);
  const button = line.querySelector("button");
  Object.assign(button.dataset, data);
  button.setAttribute("aria-current", current);
  line.querySelector("span").textContent = words;
  line.querySelector("small").textContent = detail;
  return line;
}

function draw() {
  const set = followed();
  const options = shelved().map(({ id, name }) => new Option(name, id, false, id === set?.id));
  part("sets").replaceChildren(...(set ? [] : [new Option("A link’s rules, not kept", "")]), ...options);
  if (document.activeElement !== part("name")) part("name").value = set?.name ?? "";
  part("name").disabled = !set;
  part("bin").disabled = !set || shelved().length < 2;
  for (const button of document.querySelectorAll("[data-undo]")) button.disabled = !set?.at;
  part("redo").disabled = !set?.steps[set.at + 1];
  part("last").textContent = set?.at ? `Last change: ${set.steps[set.at].label}` : "No changes yet.";
  const steps = set?.steps.map(({ label, time }, at) => row(label, when(time), { at }, at === set.at)) ?? [];
  part("history").replaceChildren(...steps.reverse());
  const binned = library.sets().filter((each) => each.binned);
  part("binned").replaceChildren(...binned.map(({ id, name }) => row(name, "Bring it back", { unbin: id })));
  part("binned").parentElement.hidden = binned.length === 0;
}

/** Edits that are on their way come first, so that it is they which Undo undoes. */
function onPress(selector, work) {
  on("click", selector, async (button) => {
    await settle();
    work(button, followed());
  });
}

function goTo(set, at) {
  if (set.steps[at]) library.update(set.id, { at });
  catchUp();
}

onPress("[data-undo]", (_, set) => goTo(set, set.at - 1));
onPress("#library-redo", (_, set) => goTo(set, set.at + 1));
onPress("[data-at]", ({ dataset }, set) => goTo(set, Number(dataset.at)));
onPress("#library-new", () => adopt(library.add("New rules", "rules=standard", "The start")));

onPress("#library-copy", (_, set) => {
  const name = set?.name ?? "a link";
  adopt(library.add(`Copy of ${name}`, rulesInForce(), `Copied from ${name}`));
});

onPress("#library-bin", (_, set) => {
  library.update(set.id, { binned: true });
  const next = library.mine().binned ? shelved()[0] : library.mine();
  adopt(next.id, `“${set.name}” is deleted, and can be brought back. You now play “${next.name}”.`);
});

on("click", "[data-unbin]", ({ dataset }) => adopt(dataset.unbin));
on("change", "#library-sets", ({ value }) => value && adopt(value));

on("input", "#library-name", ({ value }) => {
  if (value.trim()) library.update(followed().id, { name: value.trim() });
  draw();
});

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const target = `/api/house?${new URLSearchParams({ name: file.name })}`;
  const reply = await replyTo(target, { method: "POST", body: file });
  input.value = ""; // So that the same file can be loaded again once it is mended.
  document.getElementById("error-upload").textContent = sentence(reply.message ?? "");
  if (!reply.rules) return;
  const before = library.mine().name;
  const id = library.add(file.name.replace(/(\.toml|\.txt)+$/i, "") || file.name, reply.rules, `Loaded ${file.name}`);
  adopt(id, `Loaded ${file.name}, with ${reply.count}. “${before}” is still in your library.`);
});

for (const type of ["rules", "edited"]) document.addEventListener(type, draw);
draw();
