// Addresses of pages. They live in the fragment, which never reaches a server or its logs.

/** A query string of the values that are set, with its "?"; or nothing. */
export function queryString(query = {}) {
  const set = Object.entries(query).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return set.length ? `?${new URLSearchParams(set)}` : "";
}

/** `address(["matches", id], { seq })` is a link's `href`. */
export function address(segments, query) {
  return `#/${segments.map(encodeURIComponent).join("/")}${queryString(query)}`;
}

/** The present address as `{ segments, query }`; `segments` is null if it can't be decoded. */
export function here() {
  const [, path, search] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  const query = Object.fromEntries(new URLSearchParams(search));
  try {
    return { segments: path.split("/").filter(Boolean).map(decodeURIComponent), query };
  } catch {
    return { segments: null, query };
  }
}

export function go(segments, query) {
  location.hash = address(segments, query);
}

/** Changes the query in the address bar, with no new entry in the history and no redrawing. */
export function replaceQuery(changes) {
  const { segments, query } = here();
  history.replaceState(null, "", address(segments, { ...query, ...changes }));
}
