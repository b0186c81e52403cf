// What a search found: the players that were meant, and matches.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { nameOf } from "../../shell/words.js";
import { badge, panelWith } from "../layout.js";
import { matchLink, playerLink, playerWithId, reasonLink, replayCode, roomLink } from "../links.js";
import { arriving } from "../listing.js";
import { standing } from "../player/standing.js";
import { putRightNote } from "../put_right.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { t } from "./words.js";

const TONES = { clean: "good", faulty: "bad", incomplete: "warn" };

function verdictBadge({ verdict, put_right, expired }) {
  const found = badge(verdict ? nameOf(verdict) : t("unverified"), put_right ? null : TONES[verdict]);
  return [found, put_right && [" ", putRightNote(put_right)], expired && [" ", badge(shared("expired"))]];
}

function sittingLink(sitting, room) {
  return h("a", { href: address(["matches"], { room, sitting }) }, h("bdi", t("sitting_named", { sitting })));
}

export function matchColumns() {
  const title = ({ match, game }) => [matchLink(match, nameOf(game)), " ", h("bdi.hint.under", match)];
  const where = ({ room, sitting }) => [roomLink(room), sitting && h("span.hint.under", sittingLink(sitting, room))];
  const seated = ({ players, names }) =>
    h(
      "span.names",
      players.map((player, seat) => playerLink(player, names[seat])),
    );
  return [
    { head: shared("match"), cell: title },
    { head: shared("time"), cell: ({ started_at, room }) => roomTime(started_at, room) },
    { head: shared("room"), cell: where },
    { head: shared("players"), cell: seated },
    { head: t("deals"), cell: ({ deals }) => deals ?? "–", figure: true },
    { head: t("code"), cell: ({ code }) => replayCode(code) },
    { head: t("verdict"), cell: verdictBadge },
  ];
}

export function playerCard({ player, name }, signal) {
  const open = h("a.button.primary", { href: address(["players", player]) }, t("ledger"));
  const figures = async () => standing(await get(path`/v1/players/${player}/ledger`, { limit: 1 }, { signal }));
  return panelWith(playerWithId(player, name), open, arriving(figures));
}

export function otherReadings({ similar, morePlayers, disputes, isRoom, isSitting }, text) {
  const reading = (label, ...links) => h("p.row", h("span.muted", t(label)), links);
  const players = similar.map(({ player, name }) => playerLink(player, name));
  return [
    disputes.map(({ id, match }) => reading("is_dispute", reasonLink(`case:${id}`), matchLink(match))),
    similar.length > 0 && reading("others", players),
    morePlayers && h("p.notice", t("more_players")),
    isRoom && reading("is_room", roomLink(text)),
    isSitting && reading("is_sitting", sittingLink(text)),
  ];
}
