// Closing a period by hand, having named it, and setting a room's schedule.
import { go } from "../../shell/address.js";
import { path, post, put } from "../../shell/api.js";
import { field, select } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { confirm, refresh } from "../acting.js";
import { daysInWords, isDay, shifted, todayIn, usualPeriods } from "../days.js";
import { t as shared } from "../words.js";
import { zoneOf } from "../zones.js";
import { planInWords } from "./plan.js";
import { t } from "./words.js";

// Each length's name among the usual periods.
const LENGTHS = { day: "today", week: "this_week", month: "this_month" };

const holding = (length, day) => usualPeriods(day)[LENGTHS[length]];

export function periodOf({ length, first_day, last_day }) {
  const wholeMonth = length === "month" && first_day.endsWith("-01");
  return daysInWords(first_day, last_day, wholeMonth ? { year: "numeric", month: "long" } : undefined);
}

function lengthSelect(length) {
  const lengths = Object.keys(LENGTHS).map((one) => [one, t(one)]);
  return select(lengths, { name: "length", value: length ?? "day" });
}

/** What closing the period of `day` would do, after the statement `last`. */
function outlook(length, day, today, last, plan) {
  const { from, to } = holding(length, day);
  const open = last && shifted(last.last_day, 1);
  if (to >= today) return t("not_ended", { period: daysInWords(from, to) });
  if (last && to < open) return t("closed_already", { period: daysInWords(from, to) });
  const period = periodOf({ length, first_day: last && open > from ? open : from, last_day: to });
  return [
    h("p", h("strong", t("will_close", { period }))),
    !last && h("p", t("will_carry")),
    last && open < from && h("p", t("will_close_too", { period: daysInWords(open, shifted(from, -1)) })),
    plan.prizes.length > 0 && h("p", t("will_pay", { plan: planInWords(plan) })),
  ];
}

export function closePeriod(room, schedule, last, plan) {
  const today = todayIn(zoneOf(room));
  const length = lengthSelect(schedule.length);
  const day = h("input", { type: "date", name: "day", min: "1900-01-01", max: shifted(today, -1) });
  // The day that is shown is the one that is sent, even if midnight passes meanwhile.
  const chosen = () => (isDay(day.value) ? day.value : shifted(holding(length.value, today).from, -1));
  const notice = h("div.notice", { role: "status" });
  const tell = () => fill(notice, outlook(length.value, chosen(), today, last, plan));
  tell();
  confirm({
    title: t("close"),
    about: t("statement_about"),
    // A room has one length, which only its schedule changes once it is set.
    fields: [!schedule.length && field(t("length"), length), field(t("close_day"), day, t("close_hint")), notice],
    verb: t("close_verb"),
    act: () => post(path`/v1/rooms/${room}/statements`, { length: length.value, day: chosen() }),
    done: ({ number }) => go(["rooms", room, "statements", number]),
  }).addEventListener("input", tell);
}

export function changeSchedule(room, { length, automatic }) {
  confirm({
    title: t("schedule"),
    fields: [
      field(t("length"), lengthSelect(length)),
      h("label.check", h("input", { type: "checkbox", name: "on", checked: automatic }), t("automatic")),
    ],
    verb: shared("save"),
    act: (values) =>
      put(path`/v1/rooms/${room}/statement-schedule`, { length: values.length, automatic: Boolean(values.on) }),
    done: refresh,
  });
}
