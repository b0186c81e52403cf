// One game's inferred options, with their evidence, the findings that remain, and the way to a re-scoring.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { dateTime, number } from "../../shell/format.js";
import { nameOf } from "../../shell/words.js";
import { figures, panel } from "../layout.js";
import { cited, matchLink, moveLink } from "../links.js";
import { table } from "../listing.js";
import { zoneOf } from "../zones.js";
import { t } from "./words.js";

const pair = (name, value) => h("code", `${name}=${value}`);

/** What the records decide, so that it also replaces what an earlier re-scoring set. The rest is left alone. */
function overrides({ options, changes, undecided, other_options }) {
  const decided = other_options ? [] : Object.entries(options).filter(([name]) => !undecided.includes(name));
  return { ...Object.fromEntries(decided), ...changes };
}

function rescoreLink(label, { room, game }, options, { since, until }) {
  const href = address(["rescores", "new"], { room, game, since, until, options: JSON.stringify(options) });
  return h("a.button.primary", { href }, label);
}

function evidenceTable({ evidence }) {
  if (evidence.length === 0) return h("p", t("defaults"));
  const columns = [
    { head: t("option"), cell: ({ label }) => label },
    { head: t("value"), cell: ({ option, value }) => pair(option, value) },
    { head: t("evidence"), cell: ({ text, rule }) => h("div", text, " ", cited([rule])) },
    { head: t("example"), cell: ({ example }) => example && moveLink(example.match, example.seq) },
  ];
  return table(evidence, { label: t("options"), columns });
}

function remaining({ findings, findings_after }) {
  if (findings.length === 0) return h("p.notice.good", t("none_remain"));
  const columns = [
    { head: t("where"), cell: ({ match, seq }) => moveLink(match, seq) },
    { head: t("finding"), cell: ({ code }) => nameOf(code) },
    { head: t("rule"), cell: ({ rule }) => cited([rule]) },
  ];
  return [
    h("h3", t("remaining")),
    table(findings, { label: t("remaining"), columns }),
    findings_after > findings.length && h("p.hint", t("first_findings", { count: findings.length })),
  ];
}

/** Each side of a change of rules gets a re-scoring of its own. */
function changeOfRules(found, { since, until }) {
  const { at, match, differing, before, after, findings_after } = found.change;
  const columns = [
    { head: t("option"), cell: (name) => h("code", name) },
    { head: t("before"), cell: (name) => String(before.options[name]) },
    { head: t("after"), cell: (name) => String(after.options[name]) },
  ];
  const link = (label, side, period) => {
    const changed = Object.fromEntries(differing.map((name) => [name, side.options[name]]));
    return rescoreLink(t(label), found, { ...changed, ...side.changes }, period);
  };
  return [
    h(
      "p.notice.warn",
      t("changed", { count: number(findings_after) }),
      " ",
      dateTime(at, zoneOf(found.room)),
      " · ",
      matchLink(match),
    ),
    table(differing, { label: t("change"), columns, dense: true }),
    h("div.row", link("rescore_before", before, { since, until: at }), link("rescore_after", after, { since: at, until })),
    h("h3", t("best_single")),
  ];
}

export function result(found, period) {
  const { game, matches, sampled, other_options, findings_before, findings_after, undecided, fit, change } = found;
  return panel(
    nameOf(game),
    figures(
      [t("matches"), number(matches)],
      [t("findings_before"), number(findings_before)],
      [t("findings_after"), number(findings_after)],
    ),
    change ? changeOfRules(found, period) : fit === "bad" && h("p.notice.warn", t("bad_fit")),
    evidenceTable(found),
    undecided.length > 0 && h("p.hint", t("undecided"), " ", h("code", undecided.join(", "))),
    sampled + other_options < matches && h("p.hint", t("sampled", { count: number(sampled) })),
    other_options > 0 && h("p.hint", t("other_options", { count: number(other_options) })),
    !change && [h("div.row", rescoreLink(t("rescore"), found, overrides(found), period)), remaining(found)],
  );
}
