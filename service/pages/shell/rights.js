// What the session's key may do, so that the pages offer nothing else. The service has the last word.
import { get } from "./api.js";
import { key } from "./session.js";

// Each of these may do all that those before it may.
const RANKS = ["viewer", "auditor", "operator"];

let known = { secret: null, me: null };

/** The key's `id`, `role` and `rooms`; null until `learnRights` has answered. */
export function me() {
  return known.secret === key() ? known.me : null;
}

export async function learnRights(signal) {
  const secret = key();
  known = { secret, me: await get("/v1/me", {}, { signal }) };
}

export function may(role = "viewer") {
  return RANKS.indexOf(me()?.role) >= RANKS.indexOf(role);
}
