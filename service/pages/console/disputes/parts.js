// What the pages of disputes share: a case's badges, a box for text, and the table of what a step moves.
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { points, signed } from "../../shell/format.js";
import { badge } from "../layout.js";
import { playerLink } from "../links.js";
import { table } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const MAX_TEXT_LENGTH = 10_000;
const TONES = { open: "warn", upheld: "good" };

export function statusBadges(dispute) {
  return [badge(t(dispute.status), TONES[dispute.status]), dispute.void && [" ", badge(t("void"), "bad")]];
}

export function textBox(label, required = false) {
  return field(label, h("textarea", { name: "text", rows: 2, required, maxlength: MAX_TEXT_LENGTH }));
}

export function seatedLink({ players, names }, player) {
  return playerLink(player, names[players.indexOf(player)]);
}

/** One row for each account: a void has a change for every deal, and they are summed. */
export function changesTable(changes, match) {
  const accounts = new Map();
  for (const { player, before, points: moved } of changes) {
    const sum = accounts.get(player) ?? { player, before: 0, moved: 0 };
    accounts.set(player, { player, before: sum.before + before, moved: sum.moved + moved });
  }
  const columns = [
    { head: t("account"), cell: ({ player }) => (player === null ? shared("house") : seatedLink(match, player)) },
    { head: shared("before"), cell: ({ before }) => signed(before), figure: true },
    { head: shared("change"), cell: ({ moved }) => h("strong", points(moved)), figure: true },
    { head: shared("after"), cell: ({ before, moved }) => signed(before + moved), figure: true },
  ];
  return accounts.size > 0 && table([...accounts.values()], { label: t("changes"), columns, dense: true });
}
