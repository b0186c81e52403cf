// The prizes of closed statements that a re-scoring would have sent elsewhere.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { daysInWords } from "../days.js";
import { panel } from "../layout.js";
import { playerLink } from "../links.js";
import { table } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

export function prizesPanel({ prizes }) {
  const statement = ({ room, statement: place, first_day }) =>
    h("a", { href: address(["rooms", room, "statements", place]) }, h("bdi", room), " · ", daysInWords(first_day));
  const columns = [
    { head: t("statement"), cell: statement },
    { head: shared("player"), cell: ({ player, name }) => playerLink(player, name) },
    { head: t("prize_paid"), cell: ({ paid }) => number(paid), figure: true },
    { head: t("prize_otherwise"), cell: ({ would_be }) => number(would_be), figure: true },
  ];
  return (
    prizes.length > 0 &&
    panel(t("prizes"), h("p.muted", t("prizes_about")), table(prizes, { label: t("prizes"), columns }))
  );
}
