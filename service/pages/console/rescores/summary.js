// A re-scoring in a few words: its status, what it selected, and the rules that it changes.
import { h } from "../../shell/dom.js";
import { nameOf } from "../../shell/words.js";
import { badge } from "../layout.js";
import { matchLink, playerLink, roomLink } from "../links.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { declaredOptions, valueInWords } from "./options.js";
import { t } from "./words.js";

const MOST_NAMED = 3;
const TONES = { running: "warn", ready: "warn", approved: "good" };

export function isBeingPosted({ posting }) {
  return Boolean(posting && !posting.refusal);
}

export function statusBadge(rescoring) {
  return isBeingPosted(rescoring) ? badge(t("posting"), "warn") : badge(t(rescoring.status), TONES[rescoring.status]);
}

/** The room in whose zone the rescoring's times are shown, if it has just one. */
export function roomOf({ selection: { rooms } }) {
  return rooms?.length === 1 ? rooms[0] : null;
}

export function selectionInWords(rescoring) {
  const { rooms = [], game, player, since, until, matches = [] } = rescoring.selection;
  const parts = [
    ...rooms.map((room) => [shared("room"), " ", roomLink(room)]),
    game && nameOf(game),
    player && [shared("player"), " ", playerLink(player)],
    since && [t("since"), " ", roomTime(since, roomOf(rescoring))],
    until && [t("until"), " ", roomTime(until, roomOf(rescoring))],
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

/** Gives the function that words a rescoring's overrides. */
export async function overridesInWords() {
  const declared = await declaredOptions();
  return ({ options, selection: { game } }) => {
    function one([name, value]) {
      const option = (declared[game] ?? Object.values(declared).flat()).find((each) => each.name === name);
      return h("span", option?.label ?? name, " → ", h("strong", valueInWords(option, value)));
    }
    return Object.keys(options).length > 0 ? h("span.names", Object.entries(options).map(one)) : t("no_overrides");
  };
}
