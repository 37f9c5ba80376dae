// Requests to the app. While it cannot be reached, the page shows its #offline warning.
import { located } from "./address.js";

const RETRY_PAUSE = 1000;

export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** The options of a request that sends a message as JSON. */
export const posting = (message) => ({ method: "POST", body: JSON.stringify(message) });

/** The response, or null if none came. */
export async function reach(address, options) {
  const warning = document.getElementById("offline");
  try {
    const response = await fetch(address, options);
    warning.hidden = true;
    return response;
  } catch (error) {
    if (error.name !== "AbortError") warning.hidden = false;
    return null;
  }
}

/** The JSON of the response, which is empty if none came. A refusal has a `message`. */
export async function replyTo(address, options) {
  const response = await reach(address, options);
  return (await response?.json().catch(() => null)) ?? {};
}

/** The text at an address, asked for until it comes or the call is aborted. */
export async function persist(address, options = {}) {
  while (!options.signal?.aborted) {
    const text = await (await reach(address, options))?.text().catch(() => null);
    if (text) return text;
    await sleep(RETRY_PAUSE);
  }
}

export const persistJson = async (address, options) => JSON.parse(await persist(address, options));

/** Go to one of the app's pages. It never resolves, so a button that waits for it stays busy. */
export const leaveFor = (path) => new Promise(() => location.assign(located(path)));
