// Findings over time, as bars. Quiet stretches keep their place, so a spike looks like one. Each bar is a link.
import { get } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { daysBetween, daysInWords, isDay, shifted } from "../days.js";
import { withQuery } from "../filters.js";
import { onPhone } from "../layout.js";
import { zoneOf } from "../zones.js";
import { t } from "./words.js";

const MOST_BARS = 62;
const MOST_DAYS_BY_HOUR = 2;
const FEWEST_DAYS = 7;
const SHORT = { month: "short", day: "numeric" };

const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));

/** How many fall from `first` to `last`, which are the beginnings of RFC 3339 times in the room's zone. */
function countIn(items, first, last) {
  const within = ({ value }) => first <= value.slice(0, first.length) && value.slice(0, last.length) <= last;
  return items.filter(within).reduce((sum, { count }) => sum + count, 0);
}

export function hourInWords(hour) {
  return `${daysInWords(hour.slice(0, 10))} ${hour.slice(11)}:00`;
}

function hourBars(items, first, days) {
  return times(24 * days, (place) => {
    const day = shifted(first, Math.floor(place / 24));
    const hour = `${day}T${String(place % 24).padStart(2, "0")}`;
    const label = place % 24 === 0 ? daysInWords(day, day, SHORT) : `${hour.slice(11)}:00`;
    return { count: countIn(items, hour, hour), when: hourInWords(hour), label, query: { hour } };
  });
}

function dayBars(items, first, days, each) {
  return times(Math.ceil(days / each), (place) => {
    const [from, to] = [shifted(first, place * each), shifted(first, Math.min((place + 1) * each, days) - 1)];
    const query = { from, to, hour: null };
    return {
      count: countIn(items, from, to),
      when: daysInWords(from, to),
      label: daysInWords(from, from, SHORT),
      query,
    };
  });
}

function drawing(bars, title, chosenHour) {
  const most = Math.max(...bars.map(({ count }) => count), 1);
  const every = Math.ceil(bars.length / (onPhone() ? 4 : 8));
  const peak = bars.findIndex(({ count }) => count === most);
  function column({ count, when, label, query }, place) {
    const name = t("bar", { when, count });
    const current = chosenHour && query.hour === chosenHour ? "true" : null;
    const bar = h(
      "span.bar",
      { style: { height: `${(100 * count) / most}%` } },
      (place === peak || bars.length <= 24) && h("b", number(count)),
    );
    return h(
      "li",
      { "aria-hidden": count === 0 ? true : null },
      count > 0 && h("a", { href: withQuery(query), title: name, "aria-label": name, "aria-current": current }, bar),
      place % every === 0 && h("span.when-label", { "aria-hidden": true }, label),
    );
  }
  return h("ol.histogram", { "aria-label": title }, bars.map(column));
}

/** `filters` are the API's; `query` is the address's. */
export async function chart(filters, query, signal) {
  const read = (by) => get("/v1/findings/counts", { ...filters, by, limit: 1000 }, { signal });
  const { items } = await read("day");
  if (items.length === 0) return null;
  const last = isDay(query.to) ? query.to : items[0].value.slice(0, 10);
  const [earliest] = [items.at(-1).value.slice(0, 10), shifted(last, 1 - FEWEST_DAYS)].sort();
  const first = isDay(query.from) ? query.from : earliest;
  const days = daysBetween(first, last) + 1;
  const each = Math.ceil(days / MOST_BARS);
  const [title, bars] =
    days <= MOST_DAYS_BY_HOUR
      ? [t("by_hour"), hourBars((await read("hour")).items, first, days)]
      : [t(each === 1 ? "by_day" : "by_days", { days: each }), dayBars(items, first, days, each)];
  return [
    h("div.row.spread", h("h3", title), h("p.hint", t("chart_hint", { zone: query.zone ?? zoneOf(query.room) }))),
    drawing(bars, title, query.hour),
  ];
}
