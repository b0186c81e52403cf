// The client of the public API: the pages reach the service in no other way.
import { queryString } from "./address.js";
import { h } from "./dom.js";
import { language } from "./language.js";
import { key, keyRefused } from "./session.js";

/** A refusal. `document` is its RFC 9457 problem document; `status` is 0 if no answer came. */
export class Problem extends Error {
  constructor(status, document = {}) {
    super(document.detail ?? "");
    this.status = status;
    this.document = document;
  }
}

/** path`/v1/matches/${id}/audit` encodes each id as one segment. */
export function path(literals, ...ids) {
  return String.raw(literals, ...ids.map(encodeURIComponent));
}

/** Options: `query`, `json` or `body`, `headers`, `signal`, and `key` for another key than the session's. */
export async function request(method, route, { query, json, body, headers = {}, signal, key: given } = {}) {
  const sent = route.startsWith("/v1/") ? (given ?? key()) : null;
  headers = { "Accept-Language": language(), ...headers };
  if (sent) headers = { Authorization: `Bearer ${sent}`, ...headers };
  if (json !== undefined) {
    body = JSON.stringify(json);
    headers = { "Content-Type": "application/json", ...headers };
  }
  // Relative, so that the pages also work under a proxy's path prefix.
  const answer = await reaching(fetch(`.${route}${queryString(query)}`, { method, headers, body, signal }));
  if (answer.ok) return answer;
  if (answer.status === 401 && sent && sent === key()) keyRefused();
  throw new Problem(answer.status, await answer.json().catch(() => ({})));
}

/** A transfer that fails on the way is a `Problem` too. */
export function reaching(transfer) {
  return transfer.catch((error) => {
    throw error.name === "AbortError" ? error : new Problem(0);
  });
}

async function call(method, route, options) {
  const answer = await request(method, route, options);
  return answer.status === 204 ? null : reaching(answer.json());
}

export const get = (route, query, options) => call("GET", route, { query, ...options });
export const post = (route, json, options) => call("POST", route, { json, ...options });
export const put = (route, json, options) => call("PUT", route, { json, ...options });
export const remove = (route, options) => call("DELETE", route, options);

/** Saves a route's answer as a file. A plain link can't, since it would not carry the key. */
export async function download(route, query, fileName) {
  const answer = await request("GET", route, { query });
  const href = URL.createObjectURL(await reaching(answer.blob()));
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
