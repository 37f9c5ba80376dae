// Remembers the rules that the player chooses. Merely opening a friend's link changes nothing.
import { on, reach } from "./page.js";

function remember(address) {
  const pairs = [...new URL(address, location).searchParams];
  const rules = pairs.filter(([name]) => ["rules", "packed", "set"].includes(name));
  localStorage.setItem(document.documentElement.dataset.memory, new URLSearchParams(rules));
}

on("click", "a[data-choose]", (link) => remember(link.href));
on("answered", "form[data-choose]", () => remember(location.href));

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  const target = `/api/house?${new URLSearchParams({ name: file.name })}`;
  const reply = await (await reach(target, { method: "POST", body: file }))?.json();
  input.value = ""; // So that the same file can be loaded again once it is mended.
  if (reply?.address) {
    remember(reply.address);
    location.assign(reply.address);
  } else if (reply) {
    document.getElementById("error-upload").textContent = reply.message;
  }
});

// The menu of rule sets closes as menus do.
on("click", "body", (_, event) => {
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});
on("keydown", ".menu", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
