// A room's statements: their list, closing one by hand, and their schedule.
import { address, go } from "../../shell/address.js";
import { path, post, put } from "../../shell/api.js";
import { field, select } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { button, confirm, refresh } from "../acting.js";
import { daysInWords, shifted, todayIn } from "../days.js";
import { panelWith } from "../layout.js";
import { continued, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { roomTime, zoneOf } from "../zones.js";
import { t } from "./words.js";

const LENGTHS = ["day", "week", "month"];

export function periodOf({ length, first_day }) {
  if (length === "month") return daysInWords(first_day, first_day, { year: "numeric", month: "long" });
  return daysInWords(first_day, shifted(first_day, length === "week" ? 6 : 0));
}

function lengthField(length) {
  return field(
    t("length"),
    select(
      LENGTHS.map((one) => [one, t(one)]),
      { name: "length", value: length ?? "day" },
    ),
  );
}

function closePeriod(room, schedule) {
  const day = h("input", { type: "date", name: "day", max: shifted(todayIn(zoneOf(room)), -1) });
  confirm({
    title: t("close"),
    about: t("statement_about"),
    // A room has one length, which only its schedule changes once it is set.
    fields: [!schedule.length && lengthField(), field(t("close_day"), day, t("close_hint"))],
    verb: t("close_verb"),
    act: (values) => post(path`/v1/rooms/${room}/statements`, { length: values.length, day: values.day || undefined }),
    done: ({ number }) => go(["rooms", room, "statements", number]),
  });
}

function changeSchedule(room, { length, automatic }) {
  confirm({
    title: t("schedule"),
    fields: [
      lengthField(length),
      h("label.check", h("input", { type: "checkbox", name: "on", checked: automatic }), t("automatic")),
    ],
    verb: shared("save"),
    act: (values) =>
      put(path`/v1/rooms/${room}/statement-schedule`, { length: values.length, automatic: Boolean(values.on) }),
    done: refresh,
  });
}

export async function statements(room, signal) {
  const read = pagesOf(path`/v1/rooms/${room}/statements`, {}, signal);
  const first = await read();
  const { schedule } = first;
  const link = ({ number }) =>
    h("a", { href: address(["rooms", room, "statements", number]) }, t("statement", { number }));
  const columns = [
    { head: t("statements"), cell: link },
    { head: shared("period"), cell: periodOf },
    { head: t("closed_at"), cell: ({ closed_at }) => roomTime(closed_at, room) },
    { head: shared("house"), cell: ({ house }) => points(house), figure: true },
  ];
  return panelWith(
    t("statements"),
    may("operator") && [
      button(t("schedule"), () => changeSchedule(room, schedule)),
      button(t("close"), () => closePeriod(room, schedule), "primary"),
    ],
    h("p.muted", t(schedule.automatic ? `every_${schedule.length}` : "by_hand")),
    continued(first, read, {
      label: t("statements"),
      columns,
      none: empty(t("no_statements"), t("no_statements_advice")),
    }),
  );
}
