// A re-scoring in a few words: its status, what it selected, and the rules that it changes.
import { h } from "../../shell/dom.js";
import { nameOf } from "../../shell/words.js";
import { optionsByGame } from "../games.js";
import { badge } from "../layout.js";
import { matchLink, playerLink, roomLink } from "../links.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { optionNames } from "./option_names.js";
import { t } from "./words.js";

const MOST_NAMED = 3;
const TONES = { running: "warn", ready: "warn", approved: "good" };

export function statusBadge({ status }) {
  return badge(t(status), TONES[status]);
}

/** The room in whose zone the job's times are shown, if it has just one. */
export function roomOf({ selection: { rooms } }) {
  return rooms?.length === 1 ? rooms[0] : null;
}

export function selectionInWords(job) {
  const { rooms = [], game, player, since, until, matches = [] } = job.selection;
  const parts = [
    ...rooms.map((room) => [shared("room"), " ", roomLink(room)]),
    game && nameOf(game),
    player && [shared("player"), " ", playerLink(player)],
    since && [t("since"), " ", roomTime(since, roomOf(job))],
    until && [t("until"), " ", roomTime(until, roomOf(job))],
    ...(matches.length > MOST_NAMED
      ? [t("named_matches", { count: matches.length })]
      : matches.map((match) => matchLink(match))),
  ].filter(Boolean);
  return parts.length > 0
    ? h(
        "span.names",
        parts.map((part) => h("span", part)),
      )
    : t("every_match");
}

/** Gives the function that words a job's overrides. */
export async function overridesInWords() {
  const names = await optionNames(Object.keys(await optionsByGame()));
  const one = ([option, value]) => h("span", names.name(option), " → ", h("strong", names.value(option, value)));
  return ({ options }) =>
    Object.keys(options).length > 0 ? h("span.names", Object.entries(options).map(one)) : t("no_overrides");
}
