// The key that the pages use. It stays in this browser, and only in its open tabs unless the user asks for more.
import { device, tab } from "./storage.js";

const TAB_PATIENCE_MS = 150;
const otherTabs = new BroadcastChannel("paipu.session");

export function key() {
  return tab.get("key") ?? device.get("key");
}

/** Whether it could be sent in a header at all. */
export function looksLikeKey(text) {
  return /^[\x21-\x7e]+$/.test(text);
}

export function signIn(newKey, remember = false) {
  tab.set("key", newKey);
  device.set("key", remember ? newKey : null);
  dispatchEvent(new Event("paipu:redraw"));
}

/** Drops the key in this tab alone. */
export function forgetKey() {
  if (device.get("key") === key()) device.set("key", null);
  tab.set("key", null);
  dispatchEvent(new Event("paipu:redraw"));
}

export function signOut() {
  otherTabs.postMessage({ signedOut: key() });
  forgetKey();
}

/** Takes the key from a `#key=…` link, and wipes it from the address and the history. */
export function takeKeyFromAddress() {
  if (!location.hash.startsWith("#key=")) return;
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
  history.replaceState(null, "", "#/");
  if (looksLikeKey(given)) tab.set("key", given);
}

/** Finds the key in the address, in storage or in another tab, so that a link opened in a new tab just works. */
export async function resumeSession() {
  takeKeyFromAddress();
  let answered;
  otherTabs.onmessage = ({ data }) => {
    if (data.wanted && key()) otherTabs.postMessage({ key: key() });
    if (data.signedOut && data.signedOut === key()) forgetKey();
    if (data.key && answered) answered(data.key);
  };
  if (key()) return;
  otherTabs.postMessage({ wanted: true });
  const found = await new Promise((resolve) => {
    answered = resolve;
    setTimeout(resolve, TAB_PATIENCE_MS, null);
  });
  tab.set("key", found);
}
