// A player's page: their standing, and their ledger with each entry leading to its move.
import { address } from "../../shell/address.js";
import { path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { nameOf } from "../../shell/words.js";
import { rememberCaller } from "../caller.js";
import { bounds } from "../days.js";
import { fairnessPanel } from "../fairness/panel.js";
import { applyButton, clearLink, dayFields, filterForm, folded, quickPeriods, textField } from "../filters.js";
import { badge, pageHead, panel } from "../layout.js";
import { moveLink, reasonLink, roomLink } from "../links.js";
import { continued, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime } from "../zones.js";
import { nameButtons } from "./name.js";
import { standing } from "./standing.js";
import { t } from "./words.js";

const TONES = { server: "warn", adjustment: "good" };

function entryColumns() {
  const kind = (entry) => [
    badge(t(`kind_${entry.kind}`), TONES[entry.kind]),
    entry.reason && [" ", reasonLink(entry.reason)],
  ];
  return [
    { head: t("where"), cell: ({ match, seq }) => moveLink(match, seq) },
    { head: shared("time"), cell: ({ at, room }) => roomTime(at, room) },
    { head: shared("game"), cell: ({ game }) => nameOf(game) },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
    { head: t("kind"), cell: kind },
    { head: shared("points"), cell: (entry) => h("strong", points(entry.points)), figure: true },
  ];
}

function head(ledger) {
  const { player, name } = ledger;
  const actions = [
    h("a.button", { href: address(["matches"], { q: player }) }, t("matches")),
    may("auditor") && h("a.button", { href: address(["disputes"], { player }) }, t("disputes")),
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

export async function render({ params: { player }, query, signal }) {
  const { room } = query;
  const narrowing = { room, ...bounds(query) };
  const read = pagesOf(path`/v1/players/${player}/ledger`, { order: "newest", ...narrowing }, signal);
  const [ledger] = await Promise.all([read(), learnZones([room])]);
  rememberCaller(player);
  const filtered = Boolean(room || query.from || query.to);
  const filters = h("div.filters", textField("room", shared("room"), query), dayFields(query), applyButton());
  const none = empty(t("no_entries"), t("no_entries_advice"), filtered && clearLink());
  return [
    head(ledger),
    h("div.panel.stack", standing(ledger, remedies(player, room)), room && h("p.hint", t("only_room", { room }))),
    fairnessPanel(path`/v1/players/${player}/fairness`, narrowing, signal),
    panel(
      t("ledger"),
      filterForm(folded(filtered, filters, quickPeriods(query, room))),
      continued(ledger, read, { label: t("ledger"), columns: entryColumns(), none }),
    ),
  ];
}
