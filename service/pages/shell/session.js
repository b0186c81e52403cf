// The key that the pages use. It stays in this browser, and only in its open tabs unless the user asks for more.
// A tab takes a key by itself only until a session ends there: after that it asks, whatever other keys are about.
import { device, tab } from "./storage.js";

const TAB_PATIENCE_MS = 150;
const otherTabs = new BroadcastChannel("paipu.session");

export function key() {
  return tab.get("key");
}

/** Why this tab's session ended: "signed_out" or "refused"; null if none has. */
export function whyEnded() {
  return tab.get("ended");
}

/** Whether it could be sent in a header at all. */
export function looksLikeKey(text) {
  return /^[\x21-\x7e]+$/.test(text);
}

function hold(newKey, ended = null) {
  tab.set("key", newKey);
  tab.set("ended", ended);
}

export function signIn(newKey, remember = false) {
  hold(newKey);
  device.set("key", remember ? newKey : null);
  dispatchEvent(new Event("paipu:redraw"));
}

function end(reason) {
  hold(null, reason);
  device.set("key", null);
  dispatchEvent(new Event("paipu:redraw"));
}

/** The service refused the key, so every tab that holds it asks for another. */
export function keyRefused() {
  otherTabs.postMessage({ refused: key() });
  end("refused");
}

/** Ends the session in every tab, whichever key each holds: whoever signs out may be leaving the machine. */
export function signOut() {
  otherTabs.postMessage({ signedOut: true });
  end("signed_out");
}

/** Takes the key from a `#key=…` link, and wipes it from the address and the history. */
export function takeKeyFromAddress() {
  if (!location.hash.startsWith("#key=")) return;
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
  history.replaceState(null, "", "#/");
  if (looksLikeKey(given)) hold(given);
  else hold(null, "refused");
}

/** Finds the key in the address, in storage or in another tab, so that a link opened in a new tab just works. */
export async function resumeSession() {
  takeKeyFromAddress();
  let answered;
  otherTabs.onmessage = ({ data }) => {
    if (data.wanted && key()) otherTabs.postMessage({ key: key() });
    if (data.signedOut && key()) end("signed_out");
    if (data.refused && data.refused === key()) end("refused");
    if (data.key && answered) answered(data.key);
  };
  if (key() || whyEnded()) return;
  if (device.get("key")) return hold(device.get("key"));
  otherTabs.postMessage({ wanted: true });
  const found = await new Promise((resolve) => {
    answered = resolve;
    setTimeout(resolve, TAB_PATIENCE_MS, null);
  });
  if (!key() && !whyEnded()) hold(found);
}
