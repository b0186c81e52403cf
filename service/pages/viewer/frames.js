// Turns the API's frames, each of which holds only what changed, into whole tables.
function edited(whole, [step, ...rest], edit) {
  if (step === undefined) return edit(whole);
  const copy = Array.isArray(whole) ? [...whole] : { ...whole };
  copy[step] = edited(whole[step], rest, edit);
  return copy;
}

function withChange(table, [path, ...change]) {
  if (change.length === 1) return edited(table, path, () => change[0]);
  const [start, removed, added] = change;
  return edited(table, path, (list) => [...list.slice(0, start), ...added, ...list.slice(start + removed)]);
}

/** Gives each frame its `table`. Tables share whatever did not change. */
export function expand(frames) {
  let table = null;
  return frames.map((frame) => ({ ...frame, table: (table = frame.changes.reduce(withChange, table)) }));
}
