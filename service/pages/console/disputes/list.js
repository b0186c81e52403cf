// The list of disputes, newest first.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { empty } from "../../shell/states.js";
import { button } from "../acting.js";
import { applyButton, clearLink, filterForm, folded, textField, withQuery } from "../filters.js";
import { choices, pageHead } from "../layout.js";
import { matchLink, moveLink, playerLink, roomLink } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { offerVoid } from "./opening.js";
import { statusBadges } from "./parts.js";
import { t } from "./words.js";

const STATUSES = ["open", "upheld", "rejected", "reversed"];

function columns() {
  const complaint = ({ id, text }) =>
    h("a.excerpt", { href: address(["disputes", id]) }, text.trim() || shared("case", { id }));
  return [
    { head: t("complaint"), cell: complaint },
    { head: shared("status"), cell: statusBadges },
    { head: shared("player"), cell: ({ player, name }) => player && playerLink(player, name) },
    {
      head: t("where"),
      cell: (dispute) => (dispute.void ? matchLink(dispute.match) : moveLink(dispute.match, dispute.seq)),
    },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
    { head: t("opened_at"), cell: ({ opened_at, room }) => roomTime(opened_at, room) },
  ];
}

export function render({ query, signal }) {
  const { status, room, player, match } = query;
  const narrowed = Boolean(room || player || match);
  const choice = (one) => [t(one ?? "all"), withQuery({ status: one }), one === status];
  const fields = [
    textField("player", t("player_id"), query),
    textField("room", shared("room"), query),
    textField("match", t("void_match"), query),
  ];
  const onward = status || narrowed ? clearLink() : h("a.button", { href: "#/matches" }, t("find_match"));
  const shape = { label: t("disputes"), columns: columns(), none: empty(t("none"), t("none_advice"), onward) };
  return [
    pageHead(t("disputes"), { actions: button(t("void_title"), offerVoid) }),
    h(
      "div.panel.stack",
      choices(shared("status"), [undefined, ...STATUSES].map(choice)),
      filterForm(folded(narrowed, h("div.filters", fields, applyButton()))),
      listing(pagesOf("/v1/disputes", { status, room, player, match }, signal), shape),
    ),
  ];
}
