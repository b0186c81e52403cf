// What the archive holds, whether it can be read, and asking for more to go there.
import { post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { dateTime, number } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { button, confirm, refresh } from "../acting.js";
import { badge, figures, panelWith } from "../layout.js";
import { t } from "./words.js";

const UNITS = ["B", "kB", "MB", "GB", "TB", "PB"];

function size(bytes) {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${number(Number((bytes / 1000 ** power).toPrecision(3)))} ${UNITS[power]}`;
}

function askToArchive() {
  confirm({
    title: t("archive_now"),
    about: t("archive_about"),
    fields: [field(t("archive_before"), h("input", { type: "date", name: "before", required: true }), t("archive_hint"))],
    verb: t("archive_verb"),
    act: ({ before }) => post("/v1/archive", { before }),
    done: refresh,
  });
}

function lastAsked({ before, finished_at, left, error }) {
  const state = finished_at ? badge(t("archive_done"), "good") : error ? badge(t("archive_failed"), "bad") : badge(t("archive_running"), "warn");
  return [
    h("p", state, " ", t("archive_asked"), " ", dateTime(before)),
    error && h("p.muted", t("archive_retry", { error })),
    left > 0 && h("p.muted", t("archive_left", { left: number(left) })),
  ];
}

export function archivePanel({ files, matches, bytes, after_days, trouble, asked }, waiting) {
  return panelWith(
    t("archive"),
    may("operator") && button(t("archive_now"), askToArchive),
    trouble && h("p", { role: "alert" }, badge(t("archive_trouble"), "bad"), " ", trouble.message),
    figures(
      [t("archive_matches"), number(matches)],
      [t("archive_files"), number(files), size(bytes)],
      waiting > 0 && [t("archive_waiting"), number(waiting), t("archive_waiting_hint")],
    ),
    h("p.muted", after_days ? t("archive_schedule", { days: number(after_days) }) : t("archive_no_schedule")),
    asked && lastAsked(asked),
  );
}
