// The switch that lets phones in. It ends up showing what the server last said.
import { posting, replyTo } from "/static/http.js";
import { notify, on, sentence } from "/static/page.js";

let latest = Promise.resolve();

async function share(input, shared) {
  const reply = await replyTo("/api/phones", posting({ shared }));
  if (reply.message) notify(sentence(reply.message));
  input.checked = reply.shared ?? !shared;
  if ("shared" in reply) document.dispatchEvent(new Event("phones"));
}

// Flicks are sent one at a time, so that they cannot overtake each other.
on("change", "[data-phones]", (input) => {
  const { checked } = input;
  latest = latest.then(() => share(input, checked));
});
