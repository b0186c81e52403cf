// A room's page: its standings or its statements, and its time zone.
import { address } from "../../shell/address.js";
import { get, path, put } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { may } from "../../shell/rights.js";
import { button, confirm, refresh } from "../acting.js";
import { choices, pageHead } from "../layout.js";
import { t as shared } from "../words.js";
import { rememberZone, zoneInput } from "../zones.js";
import { standings } from "./standings.js";
import { statements } from "./statements.js";
import { t } from "./words.js";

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

export async function render({ params: { room }, query, signal }) {
  const settings = await get(path`/v1/rooms/${room}`, {}, { signal });
  rememberZone(settings);
  const { from, to } = query;
  const link = (label, segments) => h("a.button", { href: address(segments, { room, from, to }) }, label);
  const actions = [
    link(t("matches"), ["matches"]),
    link(t("findings"), ["findings"]),
    may("auditor") && link(t("rescore"), ["rescores", "new"]),
    may("operator") && button(t("change_zone"), () => changeZone(settings)),
  ];
  const onStatements = query.tab === "statements";
  const tabs = [
    [t("standings"), address(["rooms", room], { from, to }), !onStatements],
    [t("statements"), address(["rooms", room], { tab: "statements" }), onStatements],
  ];
  return [
    pageHead(shared("room_named", { room }), { about: t("zone_is", { zone: settings.time_zone }), actions }),
    choices(t("see"), tabs, "tabs"),
    onStatements ? await statements(room, signal) : standings(room, query, signal),
  ];
}
