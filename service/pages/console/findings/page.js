// The findings overview: counts over time and by kind, rule, room and build, each narrowing the list below.
import { get } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { dateTime, number } from "../../shell/format.js";
import { icon } from "../../shell/icons.js";
import { language } from "../../shell/language.js";
import { ruleLink } from "../../shell/rules.js";
import { empty } from "../../shell/states.js";
import { nameOf } from "../../shell/words.js";
import { sheetButtons } from "../acting.js";
import { bounds, isDay, shifted } from "../days.js";
import {
  applyButton,
  clearLink,
  dayFields,
  filterForm,
  folded,
  quickPeriods,
  textField,
  withQuery,
} from "../filters.js";
import { choices, pageHead, panel, panelWith } from "../layout.js";
import { cited, moveLink, roomLink } from "../links.js";
import { arriving, listing, pagesOf } from "../listing.js";
import { putRightNote } from "../put_right.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime, zoneOf } from "../zones.js";
import { chart, hourInWords } from "./chart.js";
import { t } from "./words.js";

const MOST_COUNTED = 100;
const FIRST_COUNTED = 6;
const NAMERS = {
  code: nameOf,
  rule: (rule) => shared("rule", { rule }),
  room: (room) => shared("room_named", { room }),
  server: (server) => (server ? t("server_named", { server }) : t("no_server")),
};
const PUT_RIGHT = { every_finding: undefined, not_put_right: "false", put_right: "true" };

/** Days and hours keep the zone in which they were chosen, so that a count leads to just the findings counted. */
function narrowedTo(changes, query) {
  const zone = query.zone ?? zoneOf(query.room);
  const dated = query.from || query.to || query.hour;
  return withQuery({ ...changes, zone: dated && ("room" in changes || query.zone) ? zone : null });
}

/** `hour` is as 2026-12-24T21, in the page's zone. */
function boundsOfHour(hour) {
  const [day, next] = [hour.slice(0, 10), Number(hour.slice(11)) + 1];
  return {
    since: `${hour}:00:00`,
    until: next === 24 ? shifted(day, 1) : `${day}T${String(next).padStart(2, "0")}:00:00`,
  };
}

function countsPanel({ by, items, next }, query) {
  const row = ({ value, count }) =>
    h(
      "li",
      h(
        "a",
        {
          href: value ? narrowedTo({ [by]: value }, query) : null,
          style: { "--share": `${(100 * count) / items[0].count}%` },
        },
        h("bdi", NAMERS[by](value)),
        " ",
        h("b", number(count)),
      ),
      by === "rule" && ruleLink(value, icon("book")),
    );
  if (items.every(({ value }) => !value)) return null;
  const rest = [h("ol.counts", items.slice(FIRST_COUNTED).map(row)), next && h("p.hint", t("rest"))];
  return panel(
    t(`by_${by}`),
    h("ol.counts", items.slice(0, FIRST_COUNTED).map(row)),
    items.length > FIRST_COUNTED && h("details", h("summary", shared("more")), rest),
  );
}

/** What a click on a count or a bar has narrowed the page to, each with a way out. */
function narrowings(query) {
  const zone = query.zone !== zoneOf(query.room) && { zone: (name) => t("in_zone", { zone: name }) };
  const chosen = Object.entries({ ...NAMERS, hour: hourInWords, ...zone }).filter(([name]) => query[name]);
  const chip = ([name, namer]) => {
    const what = namer(query[name]);
    const href = name === "zone" ? withQuery({ zone: null }) : narrowedTo({ [name]: null }, query);
    return h("a", { href, "aria-label": t("drop", { what }) }, what, icon("close"));
  };
  return chosen.length > 0 && h("div.chips.chosen", h("span.muted", t("only")), chosen.map(chip));
}

function columns({ zone }) {
  const finding = ({ code, rule, message, put_right }) => [
    h("strong", nameOf(code)),
    " ",
    cited([rule]),
    putRightNote(put_right),
    h("span.message", message),
  ];
  return [
    { head: t("finding"), cell: finding },
    { head: t("where"), cell: ({ match, seq }) => moveLink(match, seq) },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
    { head: shared("time"), cell: ({ at, room }) => (zone ? dateTime(at, zone) : roomTime(at, room)) },
  ];
}

async function overview(query, signal) {
  const { code, rule, room, player, server, put_right, zone, hour } = query;
  const whole = { code, rule, room, player, server, put_right, time_zone: zone, ...bounds(query) };
  const filters = hour ? { ...whole, ...boundsOfHour(hour) } : whole;
  const count = (by) => get("/v1/findings/counts", { ...filters, by, limit: MOST_COUNTED }, { signal });
  const [bars, ...counts] = await Promise.all([chart(whole, query, signal), ...Object.keys(NAMERS).map(count)]);
  const { total } = counts[0];
  if (total === 0) {
    const filtered = Object.values(filters).some(Boolean);
    return h(
      "div.panel",
      empty(t("nothing"), t(filtered ? "nothing_here" : "nothing_advice"), filtered && clearLink()),
    );
  }
  const listed = { ...filters, lang: language() };
  const list = listing(pagesOf("/v1/findings", listed, signal), { label: t("title"), columns: columns(query) });
  return [
    panel(t("total", { count: total, total: number(total) }), bars),
    h(
      "div.thirds",
      counts.map((counted) => countsPanel(counted, query)),
    ),
    panelWith(t("list"), sheetButtons("/v1/findings", listed, "findings"), list),
  ];
}

export async function render({ query: given, signal }) {
  const isHour = /^.{10}T([01]\d|2[0-3])$/.test(given.hour) && isDay(given.hour.slice(0, 10));
  const query = { ...given, hour: isHour ? given.hour : null };
  await learnZones([query.room]);
  const fields = [
    textField("room", shared("room"), query),
    textField("player", shared("player"), query),
    dayFields(query),
  ];
  // Another period has other hours, and days that are typed are the room's.
  const forgotten = ["hour", "zone"].map((name) => h("input", { type: "hidden", name }));
  const since = ([name, value]) => [t(name), withQuery({ put_right: value }), value === query.put_right];
  return [
    pageHead(t("title"), { about: t("about") }),
    h(
      "div.panel.stack",
      filterForm(folded(Boolean(query.player), h("div.filters", fields, applyButton()), forgotten)),
      quickPeriods(query, query.room, { hour: null, zone: null }),
      choices(t("since"), Object.entries(PUT_RIGHT).map(since)),
      narrowings(query),
    ),
    arriving(() => overview(query, signal)),
  ];
}
