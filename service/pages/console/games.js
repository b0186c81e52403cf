// The games and their rule options, as the events' JSON Schema lists them: the console knows none by heart.
import { get } from "../shell/api.js";
import { nameOf } from "../shell/words.js";

let known = null;

/** `{ game: { option: its schema } }`. */
export async function optionsByGame() {
  if (!known) {
    const events = Object.values((await get("/v1/events/schema")).$defs).map((event) => event.properties);
    const starts = events.filter((fields) => fields?.type?.const === "match_started");
    known = Object.fromEntries(starts.map(({ game, options }) => [game.enum[0], options?.properties ?? {}]));
  }
  return known;
}

export async function gameChoices() {
  return Object.keys(await optionsByGame()).map((game) => [game, nameOf(game)]);
}
