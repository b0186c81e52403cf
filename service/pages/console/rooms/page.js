// A room's page: its standings, statements or grants, and its time zone.
import { address } from "../../shell/address.js";
import { get, path, put } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { may } from "../../shell/rights.js";
import { button, confirm, refresh } from "../acting.js";
import { asTyped } from "../filters.js";
import { choices, pageHead } from "../layout.js";
import { t as shared } from "../words.js";
import { rememberZone, zoneInput } from "../zones.js";
import { grants } from "./grants.js";
import { standings, standingsFilters } from "./standings.js";
import { statements } from "./statements.js";
import { t } from "./words.js";

const TABS = ["standings", "statements", "grants"];

function changeZone({ room, time_zone }) {
  const { input, list } = zoneInput({ name: "zone", value: time_zone, required: true });
  confirm({
    title: t("change_zone"),
    fields: [field(t("zone"), input, t("zone_hint")), list],
    verb: shared("save"),
    act: ({ zone }) => put(path`/v1/rooms/${room}`, { time_zone: zone.trim() }),
    done: refresh,
  });
}

function actions(settings, { from, to, game }) {
  const link = (label, segments, more) =>
    h("a.button", { href: address(segments, { room: settings.room, from, to, ...more }) }, label);
  return [
    link(t("matches"), ["matches"], { game }),
    link(t("findings"), ["findings"]),
    may("auditor") && link(t("rescore"), ["rescores", "new"], { game }),
    may("operator") && button(t("change_zone"), () => changeZone(settings)),
  ];
}

export async function render({ params: { room }, query, signal }) {
  const settings = await get(path`/v1/rooms/${room}`, {}, { signal });
  rememberZone(settings);
  const tab = TABS.includes(query.tab) ? query.tab : TABS[0];
  const tabs = TABS.map((one) => [t(one), address(["rooms", room], one === TABS[0] ? {} : { tab: one }), one === tab]);
  const filters = await standingsFilters(query);
  const contents = {
    standings: () => standings(room, query, filters, signal),
    statements: () => statements(room, signal),
    grants: () => grants(room, query, signal),
  };
  return [
    pageHead(shared("room_named", { room }), {
      about: t("zone_is", { zone: settings.time_zone }),
      actions: asTyped(filters, query, (typed) => actions(settings, typed)),
    }),
    !settings.known && h("p.notice.warn", t("unknown_room")),
    choices(t("see"), tabs, "tabs"),
    await contents[tab](),
  ];
}
