// What the one search box may mean. Ids are opaque, so every reading is tried: eight digits can be any of them.
import { get, path } from "../../shell/api.js";
import { may } from "../../shell/rights.js";
import { learnZones } from "../zones.js";

const MOST_NAMES = 8;
const LOOKS_LIKE_CODE = /^\d{8,19}$/;
const LOOKS_LIKE_DISPUTE = /^[0-9a-f]{12}$/;

/** As the API compares names. */
const plain = (name) => name.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/** A refusal of these kinds says that the text can't be that kind of thing, or names none. */
function unless(statuses, asked) {
  return asked.catch((error) => (statuses.includes(error.status) ? null : Promise.reject(error)));
}

async function disputesMeant(text, signal) {
  if (!may("auditor")) return [];
  const id = text.toLowerCase();
  const [byId, byTicket] = await Promise.all([
    LOOKS_LIKE_DISPUTE.test(id) ? unless([404], get(path`/v1/disputes/${id}`, {}, { signal })) : null,
    unless([422], get("/v1/disputes", { ticket: text }, { signal })),
  ]);
  return [byId, ...(byTicket?.items ?? [])].filter(Boolean);
}

export const NOTHING = { exact: [], players: [], similar: [], disputes: [] };

/** All that `text` may mean. The matches of a player are read apart, by the page. */
export async function lookUp(text, signal) {
  const page = (route, query) => unless([422], get(route, query, { signal }));
  const items = async (route, query) => (await page(route, query))?.items ?? null;
  const [byId, byCode, inRoom, inSitting, played, names, disputes] = await Promise.all([
    items("/v1/matches", { match: text }),
    LOOKS_LIKE_CODE.test(plain(text).replaceAll("-", "")) ? items("/v1/matches", { code: text }) : [],
    items("/v1/matches", { room: text, limit: 1 }),
    items("/v1/matches", { sitting: text, limit: 1 }),
    items("/v1/matches", { player: text, limit: 1 }),
    page("/v1/players", { name: text, limit: MOST_NAMES }),
    disputesMeant(text, signal),
  ]);
  const named = names?.items ?? [];
  const exact = [...new Map([...(byId ?? []), ...(byCode ?? [])].map((match) => [match.match, match])).values()];
  await learnZones(exact.map(({ room }) => room));
  const seated = (played ?? []).flatMap(({ players, names }) =>
    players.map((player, seat) => ({ player, name: names[seat] })),
  );
  const everyone = [...new Map([...seated, ...named].map((one) => [one.player, one])).values()];
  const players = everyone.filter(({ player, name }) => player === text || (name && plain(name) === plain(text)));
  const similar = named.filter(({ player }) => !players.some((meant) => meant.player === player));
  const kinds = { isRoom: inRoom?.length > 0, isSitting: inSitting?.length > 0, badCode: byCode === null };
  return { exact, players, similar, disputes, morePlayers: Boolean(names?.next), ...kinds };
}
