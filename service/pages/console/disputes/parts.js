// What the pages of disputes share: a case's badges, the fields of its forms, and the table of what a step moves.
import { field, select } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { points, signed } from "../../shell/format.js";
import { badge } from "../layout.js";
import { playerLink } from "../links.js";
import { table } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const MAX_TEXT_LENGTH = 10_000;
const TONES = { open: "warn", upheld: "good" };
// How the tickets begin that the console makes for itself.
export const OWN_TICKET = "console-";

// What is typed and not yet sent. It outlasts a redrawing, as when the language is switched.
const drafts = new Map();

export function statusBadges(dispute) {
  return [badge(t(dispute.status), TONES[dispute.status]), dispute.void && [" ", badge(t("void"), "bad")]];
}

export function scopeInWords({ seq, void: voiding }) {
  return seq === null || voiding ? t("whole") : shared("move", { seq });
}

/** A `required` box refuses blank text. One with a `draft` name keeps its text until that is dropped. */
export function textBox(label, { required = false, draft } = {}) {
  const box = h("textarea", { name: "text", rows: 2, required, maxlength: MAX_TEXT_LENGTH, value: drafts.get(draft) });
  box.oninput = () => {
    box.setCustomValidity(required && box.value && !box.value.trim() ? t("blank") : "");
    if (draft) drafts.set(draft, box.value);
  };
  return field(label, box);
}

export function dropDraft(draft) {
  drafts.delete(draft);
}

export function complainantField({ players, names }, chosen) {
  const seated = players.map((player, seat) => [player, names[seat] ? `${names[seat]} (${player})` : player]);
  return field(t("who"), select([["", t("nobody")], ...seated], { name: "player", value: chosen ?? "" }));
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
    { head: t("paid_before"), cell: ({ before }) => signed(before), figure: true },
    { head: shared("change"), cell: ({ moved }) => h("strong", points(moved)), figure: true },
    { head: t("paid_after"), cell: ({ before, moved }) => signed(before + moved), figure: true },
  ];
  const shown = table([...accounts.values()], { label: t("changes"), columns, dense: true });
  return accounts.size > 0 && [shown, h("p.hint", t("changes_hint"))];
}
