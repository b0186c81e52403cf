// The audit's answer, as it was attached when the dispute was opened.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { nameOf, t as shell } from "../../shell/words.js";
import { badge, onPhone, panelWith } from "../layout.js";
import { cited, playerLink } from "../links.js";
import { table } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

/** The attached findings are in English. The match's audit has the same ones in the reader's language. */
async function wordedFindings({ match, answer: { findings } }, signal) {
  if (language() === "en" || findings.length === 0) return findings;
  const audit = await get(path`/v1/matches/${match}/audit`, { lang: language() }, { signal });
  return findings.map((kept) => audit.findings.find(({ seq, code }) => seq === kept.seq && code === kept.code) ?? kept);
}

function settlementTable({ points: due, paid }, { players, names }) {
  const owed = (seat) => (paid ? due[seat] - paid[seat] : 0);
  const seated = (seat) => [
    h("span.hint.unbroken", shell("seat", { seat })),
    " ",
    playerLink(players[seat], names[seat]),
  ];
  const columns = [
    { head: t("settlement"), cell: seated },
    { head: t("by_rules"), cell: (seat) => points(due[seat]), figure: true },
    {
      head: t("by_server"),
      cell: (seat) => (paid ? points(paid[seat]) : h("span.muted", t("not_reported"))),
      figure: true,
    },
    paid && { head: t("owed"), cell: (seat) => h("strong", points(owed(seat))), figure: true },
  ];
  return table([...players.keys()], {
    label: t("settlement"),
    columns,
    dense: true,
    tone: (seat) => owed(seat) !== 0 && "marked",
  });
}

export async function answerPanel(dispute, match, signal) {
  const { deal, explanation, settlement } = dispute.answer;
  const findings = await wordedFindings(dispute, signal);
  const finding = ({ seq, code, rule, message }) =>
    h(
      "div.notice.bad",
      h(
        "p",
        h("strong", nameOf(code)),
        " ",
        cited([rule]),
        h("a", { href: address(["matches", match.match], { seq }) }, shared("move", { seq })),
      ),
      h("p", message),
    );
  const reason = ({ text, rules }) => h("li", text, " ", cited(rules));
  const lines = explanation[language()].lines.filter(({ text }) => !findings.some(({ message }) => message === text));
  return panelWith(
    t("answer"),
    deal > 0 && badge(t("deal", { deal })),
    findings.length > 0 ? findings.map(finding) : h("p.notice.good", t("no_findings")),
    settlement ? settlementTable(settlement, match) : h("p.muted", t("no_settlement")),
    lines.length > 0 &&
      h("details", { open: !onPhone() }, h("summary", t("explained", dispute)), h("ul.reasons", lines.map(reason))),
  );
}
