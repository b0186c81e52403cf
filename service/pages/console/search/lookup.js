// What the one search box may mean. Ids are opaque, so every reading is tried: eight digits can be any of them.
import { get } from "../../shell/api.js";
import { learnZones } from "../zones.js";

const MOST_NAMES = 8;
const LOOKS_LIKE_CODE = /^\d{8,19}$/;

/** As the API compares names. */
const plain = (name) => name.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/** Gives `{ exact, players, similar, isRoom, badCode }`; the matches of a player are read apart, by the page. */
export async function lookUp(text, signal) {
  // A 422 says that the text can't be that kind of thing.
  const items = (route, query) =>
    get(route, query, { signal }).then(
      (page) => page.items,
      (error) => (error.status === 422 ? null : Promise.reject(error)),
    );
  const [byId, byCode, inRoom, played, named] = await Promise.all([
    items("/v1/matches", { match: text }),
    LOOKS_LIKE_CODE.test(plain(text).replaceAll("-", "")) ? items("/v1/matches", { code: text }) : [],
    items("/v1/matches", { room: text, limit: 1 }),
    items("/v1/matches", { player: text, limit: 1 }),
    items("/v1/players", { name: text, limit: MOST_NAMES }),
  ]);
  const exact = [...new Map([...(byId ?? []), ...(byCode ?? [])].map((match) => [match.match, match])).values()];
  await learnZones(exact.map(({ room }) => room));
  const seated = (played ?? []).flatMap(({ players, names }) =>
    players.map((player, seat) => ({ player, name: names[seat] })),
  );
  const everyone = [...new Map([...seated, ...(named ?? [])].map((one) => [one.player, one])).values()];
  const players = everyone.filter(({ player, name }) => player === text || (name && plain(name) === plain(text)));
  const similar = (named ?? []).filter(({ player }) => !players.some((meant) => meant.player === player));
  return { exact, players, similar, isRoom: inRoom?.length > 0, badCode: byCode === null };
}
