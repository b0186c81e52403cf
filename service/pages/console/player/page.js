// A player's page: their standing, and their ledger with each entry leading to its move.
import { address } from "../../shell/address.js";
import { path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { button, sheetButtons } from "../acting.js";
import { bounds } from "../days.js";
import { fairnessPanel } from "../fairness/panel.js";
import { applyButton, asTyped, clearLink, dayFields, filterForm, folded, quickPeriods, textField } from "../filters.js";
import { pageHead, panelWith } from "../layout.js";
import { playerWithId } from "../links.js";
import { continued, pagesOf } from "../listing.js";
import { offerGrant } from "../rooms/granting.js";
import { t as shared } from "../words.js";
import { learnZones } from "../zones.js";
import { entryColumns } from "./entries.js";
import { playersMeant } from "./meant.js";
import { nameButtons } from "./name.js";
import { standing } from "./standing.js";
import { t } from "./words.js";

function head(ledger, room) {
  const { player, name } = ledger;
  const actions = [
    h("a.button", { href: address(["matches"], { q: player }) }, t("matches")),
    may("auditor") && h("a.button", { href: address(["disputes"], { player }) }, t("disputes")),
    may("operator") && button(t("give"), () => offerGrant({ room: room ?? ledger.items[0]?.room, player })),
    nameButtons(ledger),
  ];
  return pageHead(name ?? player, { about: name ? t("id", { player }) : t("no_name"), actions });
}

function remedies(player, room) {
  return [
    h("a", { href: address(["findings"], { player, room, code: "wrong_settlement" }) }, t("wrong_settlements")),
    may("auditor") && h("a", { href: address(["rescores", "new"], { player, room }) }, t("rescore")),
  ];
}

/** The address holds no player of these rooms. It may hold a name. */
async function unknown(ledger, query, signal) {
  const { player, name } = ledger;
  const meant = await playersMeant(player, signal);
  let shown = empty(t("unknown"), t("unknown_advice"));
  if (meant[0]?.player === player) shown = empty(t("unknown_here", query), null, clearLink());
  else if (meant.length === 1) location.replace(address(["players", meant[0].player], query));
  else if (meant.length > 1)
    shown = empty(
      t("namesakes"),
      null,
      meant.map((one) => playerWithId(one.player, one.name)),
    );
  return [pageHead(name ?? player, { actions: name && nameButtons(ledger) }), h("div.panel", shown)];
}

export async function render({ params: { player }, query, signal }) {
  const { room } = query;
  const route = path`/v1/players/${player}/ledger`;
  const narrowing = (typed) => ({ room: typed.room, ...bounds(typed) });
  const read = pagesOf(route, { order: "newest", ...narrowing(query) }, signal);
  const [ledger] = await Promise.all([read(), learnZones([room])]);
  if (!ledger.known) return unknown(ledger, query, signal);
  const filtered = Boolean(room || query.from || query.to);
  const fields = h("div.filters", textField("room", shared("room"), query), dayFields(query), applyButton());
  const filters = filterForm(folded(filtered, fields, quickPeriods(query, room)));
  const none = empty(t("no_entries"), t("no_entries_advice"), filtered && clearLink());
  return [
    head(ledger, room),
    h("div.panel.stack", standing(ledger, remedies(player, room)), room && h("p.hint", t("only_room", { room }))),
    fairnessPanel(path`/v1/players/${player}/fairness`, narrowing(query), signal),
    panelWith(
      t("ledger"),
      asTyped(filters, query, (typed) => sheetButtons(route, narrowing(typed), `ledger-${player}`)),
      filters,
      continued(ledger, read, { label: t("ledger"), columns: entryColumns(), none }),
    ),
  ];
}
