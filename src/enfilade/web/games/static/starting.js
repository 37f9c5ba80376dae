// The form that starts a game, in any of the lobbies.
import { leaveFor, posting, replyTo } from "/static/http.js";
import { sentence } from "/static/page.js";
import { once } from "/static/presses.js";

export const form = document.getElementById("new-game");
export const complain = (message = "", id = "start-error") => (document.getElementById(id).textContent = sentence(message));

/** Make a request that leads to a game, and go there. */
export async function openGame(address, options, errorId) {
  const reply = await replyTo(address, options);
  complain(reply.message, errorId);
  if (reply.address) await leaveFor(reply.address);
}

/** `wanted` gives what is to be sent, or nothing if the form is not ready. */
export function startWith(wanted) {
  const start = form.querySelector("button.primary");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    once(start, async () => {
      const message = await wanted();
      if (message) await openGame(form.action, posting(message));
    });
  });
  // It comes disabled, since with no script the browser would send the form and start nothing.
  start.disabled = false;
}
