// What came of an import: what was stored, or every problem with its file, line and field.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { failure } from "../../shell/states.js";
import { figures, panel } from "../layout.js";
import { matchLink } from "../links.js";
import { table } from "../listing.js";
import { t } from "./words.js";

const MOST_LINKED = 100;

export function receipt({ stored, repeated, match_count, matches, notices }) {
  return panel(
    t(stored === 0 && repeated > 0 ? "nothing_new" : "imported"),
    figures([t("stored"), number(stored)], [t("repeated"), number(repeated)], [t("matches"), number(match_count)]),
    notices.length > 0 &&
      h(
        "div.notice.warn",
        h("strong", t("notices")),
        h(
          "ul",
          notices.map((notice) => h("li", notice)),
        ),
      ),
    h(
      "p.names",
      matches.slice(0, MOST_LINKED).map((match) => matchLink(match)),
    ),
    match_count > MOST_LINKED && h("p.hint", t("first_matches", { count: MOST_LINKED })),
    h("p.hint", t("many_findings"), " ", h("a", { href: address(["inferences", "new"]) }, t("infer"))),
  );
}

export function problems(error) {
  const { errors, more } = error.document ?? {};
  if (!errors?.length) return h("div.panel", failure(error));
  const columns = [
    { head: t("file"), cell: ({ source }) => source ?? "–" },
    { head: t("line"), cell: ({ line }) => line, figure: true },
    { head: t("field"), cell: ({ field }) => field && h("code", field) },
    { head: t("problem"), cell: ({ message, needs }) => h("div", needs ? t(`needs_${needs}`) : message) },
  ];
  return panel(
    t("refused"),
    h(
      "p.notice.bad",
      errors.every(({ needs, source }) => needs || !source) ? t("mend_fields") : t("problems", { count: errors.length }),
      more && [" ", t("more_problems", { count: number(more) })],
    ),
    table(errors, { label: t("list"), columns }),
  );
}
