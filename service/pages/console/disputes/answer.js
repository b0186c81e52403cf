// The audit's answer to a dispute, and what has been done since about the play that it covers.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { nameOf, t as shell } from "../../shell/words.js";
import { badge, onPhone, panelWith } from "../layout.js";
import { cited, matchLink, playerLink, reasonLink } from "../links.js";
import { table } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const toMove = (match, seq) => h("a.unbroken", { href: address(["matches", match], { seq }) }, shared("move", { seq }));

/** The attached findings are in English. The match's audit has the same ones in the reader's language. */
async function wordedFindings({ match, expired, answer: { findings } }, signal) {
  if (language() === "en" || expired || findings.length === 0) return findings;
  const audit = await get(path`/v1/matches/${match}/audit`, { lang: language() }, { signal });
  return findings.map((kept) => audit.findings.find(({ seq, code }) => seq === kept.seq && code === kept.code) ?? kept);
}

function seated({ players, names }, seat) {
  return [h("span.hint.unbroken", shell("seat", { seat })), " ", playerLink(players[seat], names[seat])];
}

/** What the rules gave and the server paid, in all. `owed` is by the ledger, so corrections count in it. */
function paymentsTable({ settlement, settlements = settlement ? [settlement] : [], strays = [] }, owed, match) {
  if (settlements.length + strays.length === 0) return h("p.muted", t("no_settlement"));
  const sum = (rows, seat) => rows.reduce((total, figures) => total + figures[seat], 0);
  const due = settlements.map((one) => one.points);
  const paid = [...settlements, ...strays].map((one) => one.paid);
  const byServer = (seat) => (paid.every(Boolean) ? points(sum(paid, seat)) : h("span.muted", t("not_reported")));
  const columns = [
    { head: t("settlement"), cell: (seat) => seated(match, seat) },
    { head: t("by_rules"), cell: (seat) => points(sum(due, seat)), figure: true },
    { head: t("by_server"), cell: byServer, figure: true },
    owed && { head: t("owed"), cell: (seat) => h("strong", points(owed[seat])), figure: true },
  ];
  const tone = (seat) => Boolean(owed?.[seat]) && "marked";
  return table([...match.players.keys()], { label: t("settlement"), columns, dense: true, tone });
}

function notesList(notes, match) {
  const one = ({ seq, seat, what }) =>
    h(
      "li",
      toMove(match.match, seq),
      " ",
      seat !== null && [seated(match, seat), " "],
      t.has(`noted_${what}`) ? t(`noted_${what}`) : h("q", what),
    );
  return h("details", { open: notes.length < 6 }, h("summary", t("server_notes")), h("ul.reasons", notes.map(one)));
}

/** What the findings alone would leave untold. */
function caveats({ id, match, answer, standing, expired }) {
  const warn = (...said) => h("p.notice.warn", said);
  if (!standing) return warn(t(expired ? "expired" : "set_aside"));
  const { voided_by, corrected_by, owed, missing_seq, findings_elsewhere } = standing;
  const links = corrected_by.map((reason) => [" ", reason === `case:${id}` ? t("this_case") : reasonLink(reason)]);
  return [
    voided_by && h("p.notice", t("voided_by"), " ", reasonLink(voided_by)),
    !voided_by && links.length > 0 && h("p.notice", t(owed?.some(Boolean) ? "corrected_by" : "put_right_by"), links),
    missing_seq && warn(t("gap", { seq: missing_seq })),
    answer.open && !missing_seq && warn(t("not_over")),
    findings_elsewhere > 0 &&
      warn(t("elsewhere", { count: findings_elsewhere }), " ", matchLink(match, t("watch"))),
    (answer.unchecked ?? []).map((line) => warn(line[language()])),
  ];
}

export async function answerPanel(dispute, match, signal) {
  const { answer, standing, seq } = dispute;
  const findings = await wordedFindings(dispute, signal);
  const heading = ({ seq: at, code, rule }) => [h("strong", nameOf(code)), " ", cited([rule]), toMove(match.match, at)];
  const finding = (found) => h("div.notice.bad", h("p", heading(found)), h("p", found.message));
  const reason = ({ text, rules }) => h("li", text, " ", cited(rules));
  const told = ({ text }) => findings.some(({ message }) => message === text);
  const lines = seq === null ? [] : answer.explanation[language()].lines.filter((line) => !told(line));
  const whole = standing && !(answer.open || standing.missing_seq || standing.findings_elsewhere);
  const covered = seq === null ? t("deals", { count: answer.deals.length }) : answer.deal > 0 && t("deal", answer);
  return panelWith(
    t("answer"),
    [covered && badge(covered), dispute.renewed && badge(t("renewed"))],
    findings.map(finding),
    findings.length === 0 && h("p.notice", { class: whole && "good" }, t(seq ? "no_findings" : "no_findings_whole")),
    caveats(dispute),
    paymentsTable(answer, standing?.owed, match),
    answer.notes?.length > 0 && notesList(answer.notes, match),
    lines.length > 0 &&
      h("details", { open: !onPhone() }, h("summary", t("explained", dispute)), h("ul.reasons", lines.map(reason))),
  );
}
