// Which players a typed id or display name may mean.
import { get, path } from "../../shell/api.js";

const MOST_NAMES = 50;

/** As the API compares names. */
const plain = (name) => name.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/** The player with this id if there is one, else everyone of this name; each is `{ player, name }`. */
export async function playersMeant(text, signal) {
  const ledger = await get(path`/v1/players/${text}/ledger`, { limit: 1 }, { signal });
  if (ledger.known) return [ledger];
  const { items } = await get("/v1/players", { name: text, limit: MOST_NAMES }, { signal });
  return items.filter(({ player, name }) => player !== text && plain(name) === plain(text));
}
