// Calendar days, written 2026-12-24. An address holds a period as `from` and `to`, both days included.
import { locale } from "../shell/language.js";

const DAY_MS = 86_400_000;

export function isDay(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

export function shifted(day, days) {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(first, last) {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS;
}

export function todayIn(timeZone) {
  const format = new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  const { year, month, day } = Object.fromEntries(format.formatToParts().map(({ type, value }) => [type, value]));
  return `${year}-${month}-${day}`;
}

/** The API's `since` and `until`. What is not a day goes as it is, for the API to refuse by name. */
export function bounds({ from, to }) {
  return { since: from, until: isDay(to) ? shifted(to, 1) : to };
}

/** The periods that people ask for most, by name. A week begins on Monday, as a statement's does. */
export function usualPeriods(today) {
  const monday = shifted(today, -((new Date(today).getUTCDay() + 6) % 7));
  const firstOf = (day) => `${day.slice(0, 8)}01`;
  const first = firstOf(today);
  return {
    all_time: {},
    today: { from: today, to: today },
    yesterday: { from: shifted(today, -1), to: shifted(today, -1) },
    this_week: { from: monday, to: shifted(monday, 6) },
    last_week: { from: shifted(monday, -7), to: shifted(monday, -1) },
    this_month: { from: first, to: shifted(firstOf(shifted(first, 31)), -1) },
    last_month: { from: firstOf(shifted(first, -1)), to: shifted(first, -1) },
  };
}

/** A day, or the days from `first` to `last`, in the reader's language. */
export function daysInWords(first, last = first, options = { dateStyle: "medium" }) {
  const format = new Intl.DateTimeFormat(locale(), { timeZone: "UTC", ...options });
  return [...new Set([first, last])].map((day) => format.format(new Date(day))).join(" – ");
}
