// The list of disputes, newest first.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { empty } from "../../shell/states.js";
import { button, sheetButtons } from "../acting.js";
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
      cell: ({ match, seq, void: voiding }) => (voiding || !seq ? matchLink(match) : moveLink(match, seq)),
    },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
    { head: t("opened_at"), cell: ({ opened_at, room }) => roomTime(opened_at, room) },
  ];
}

export function render({ query, signal }) {
  const { status, room, player, match, ticket } = query;
  const filters = { status, room, player, match, ticket };
  const narrowed = Boolean(room || player || match || ticket);
  const choice = (one) => [t(one ?? "all"), withQuery({ status: one }), one === status];
  const fields = [
    textField("player", t("player"), query),
    textField("room", shared("room"), query),
    textField("match", t("match"), query),
    textField("ticket", t("ticket"), query),
  ];
  const onward = status || narrowed ? clearLink() : h("a.button", { href: "#/matches" }, t("find_match"));
  const shape = { label: t("disputes"), columns: columns(), none: empty(t("none"), t("none_advice"), onward) };
  return [
    pageHead(t("disputes"), {
      actions: [button(t("void_title"), offerVoid), sheetButtons("/v1/disputes", filters, "disputes")],
    }),
    h(
      "div.panel.stack",
      choices(shared("status"), [undefined, ...STATUSES].map(choice)),
      filterForm(folded(narrowed, h("div.filters", fields, applyButton()))),
      listing(pagesOf("/v1/disputes", filters, signal), shape),
    ),
  ];
}
