// The chosen language, and catalogues of sentences in English and Simplified Chinese.
import { device } from "./storage.js";

let current = device.get("language") ?? navigator.language;

/** "en" or "zh", as the API's `lang` takes them. */
export function language() {
  return current.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export function setLanguage(chosen) {
  current = chosen;
  device.set("language", chosen);
}

export function locale() {
  return language() === "zh" ? "zh-Hans" : "en-GB";
}

/** One of an `[English, Chinese]` pair. */
export function pick(pair) {
  return pair[language() === "zh" ? 1 : 0];
}

/**
 * Turns `{ key: [English, Chinese] }` into `t(key, facts)`. A sentence names a fact as `{name}`,
 * and `{count|deal|deals}` picks a word by that fact. `t.has(key)` tells whether there is such a sentence.
 */
export function catalogue(sentences) {
  const t = (key, facts = {}) =>
    pick(sentences[key]).replace(/\{(\w+)(?:\|([^|}]*)\|([^|}]*))?\}/g, (_, name, one, many) =>
      one === undefined ? facts[name] : facts[name] === 1 ? one : many,
    );
  t.has = (key) => Object.hasOwn(sentences, key);
  return t;
}
