// The columns of a ledger: where each entry comes from, what it is, and for a correction when it was posted.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { nameOf } from "../../shell/words.js";
import { badge } from "../layout.js";
import { moveLink, reasonLink, roomLink } from "../links.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { t } from "./words.js";

const TONES = { server: "warn", refund: "good", rescoring: "good", prize: "good", grant: "good", void: "bad" };

function source({ match, seq, kind, room, reason }) {
  if (match !== null) return moveLink(match, seq);
  const id = reason.slice(reason.indexOf(":") + 1);
  return kind === "prize"
    ? h("a", { href: address(["rooms", room, "statements", id]) }, t("statement", { id }))
    : h("a", { href: address(["rooms", room], { tab: "grants" }) }, h("bdi", t("grant", { id })));
}

function what({ match, kind, cause, reason, text, posted_at, room }) {
  return [
    badge(t(cause ? `cause_${cause}` : `kind_${kind}`), TONES[cause ?? kind]),
    match !== null && reason && [" ", reasonLink(reason)],
    text && h("span.message.written", text),
    (cause || kind === "prize") && h("span.message.hint", t("posted"), " ", roomTime(posted_at, room)),
  ];
}

export function entryColumns() {
  return [
    { head: t("where"), cell: source },
    { head: shared("time"), cell: ({ at, room }) => roomTime(at, room) },
    { head: shared("game"), cell: ({ game }) => game && nameOf(game) },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
    { head: t("kind"), cell: what },
    { head: shared("points"), cell: (entry) => h("strong", points(entry.points)), figure: true },
  ];
}
