// Lets a page's scripts fetch and download just as they do from a server.
import { saveReply } from "../files.js";
import { notify, on, sentence } from "../page.js";
import { ROOT, element } from "./calls.js";
import { Helper } from "./helpers.js";

const helper = new Helper();
const fetchFromWorker = window.fetch;

/** Shows how far long work has got, until `close`. */
function progressCard(cancel) {
  const [words, bar] = [element("span", { id: "working-words" }, "Working it out…"), element("progress")];
  const button = element("button", { type: "button", className: "button", onclick: cancel }, "Cancel");
  const card = element("aside", { className: "edition-working", ariaLabel: "Long work" }, words, bar, button);
  bar.setAttribute("aria-labelledby", words.id);
  // A page that shows a bar of its own, as the table does, also has its own way to give up.
  if (!document.querySelector(":is(progress, [role=progressbar]):not(#stand-in *)")?.offsetWidth) document.body.append(card);
  return {
    close: () => card.remove(),
    show({ task, done, total }) {
      words.textContent = total ? `${task}…` : `${task}: ${done.toLocaleString()}`;
      if (total) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
    },
  };
}

async function atLength(script, request) {
  const { pathname, search } = new URL(request.url);
  const body = new Uint8Array(await request.arrayBuffer());
  const asked = { method: request.method, target: pathname.slice(ROOT.length) + search, type: request.headers.get("content-type") ?? "", body };
  const stop = new AbortController();
  const card = progressCard(() => stop.abort());
  request.signal.addEventListener("abort", () => stop.abort());
  try {
    request.signal.throwIfAborted();
    return await helper.answer(script, asked, { signal: stop.signal, onProgress: card.show });
  } catch (error) {
    if (request.signal.aborted || !stop.signal.aborted) throw error;
    // The app draws its own refusal, with the form as it was.
    return fetchFromWorker(request.url, { method: asked.method, body: body.length ? body : null, headers: { "content-type": "enfilade/cancelled" } });
  } finally {
    card.close();
  }
}

window.fetch = async (address, options) => {
  const request = new Request(String(address).startsWith("/api/") ? ROOT + address : address, options);
  const response = await fetchFromWorker(request.clone());
  const script = response.headers.get("enfilade-helper");
  return script ? atLength(script, request) : response;
};

// Browsers take such links straight to the host.
on("click", `a[download][href^="/"]`, async (link, event) => {
  event.preventDefault();
  const response = await fetch(link.href);
  if (response.ok) return saveReply(response, link.download);
  notify(sentence((await response.json().catch(() => null))?.message ?? "that file could not be made."));
});

// A worker in a page that has been left would hold its memory for nothing.
addEventListener("pagehide", () => helper.end());
