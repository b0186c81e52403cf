// One settlement by seat: what the hall took, what the rules give, what the server paid, and what is still owed.
import { putRightNote } from "../console/put_right.js";
import { h } from "../shell/dom.js";
import { number, points } from "../shell/format.js";
import { SEATS, seatLabel } from "./seats.js";
import { t } from "./words.js";

const CHARGES = ["unpaid", "tax", "fee"];

/** What sets a settlement apart from a deal played to its end, if anything. */
export function kindOf(settlement) {
  const kind = ["stray", "expired", "void"].find((name) => settlement[name]);
  return kind ? t(kind) : settlement.quit !== undefined && t("quit");
}

export function chargesOf(settlement) {
  return CHARGES.filter((charge) => settlement[charge]?.some(Boolean));
}

function figures(label, heads, cells, replay, marked = () => false) {
  const row = (seat) =>
    h(
      "tr",
      { class: marked(seat) && "differs" },
      h("th", { scope: "row" }, seatLabel(seat, replay)),
      cells(seat).map((cell) => h("td.figure", cell)),
    );
  const head = (text) => h("th.figure", { scope: "col" }, text);
  return h(
    "table.settlement",
    { "aria-label": label },
    h("thead", h("tr", h("th", { scope: "col" }, label), heads.map(head))),
    h("tbody", SEATS.map(row)),
  );
}

function payments(settlement, replay) {
  const { points: due, paid, put_right } = settlement;
  const differs = (seat) => paid && paid[seat] !== due[seat];
  const owing = !put_right && SEATS.some(differs);
  const heads = [t("by_rules"), t("by_server"), ...(owing ? [t("owed")] : [])];
  const cells = (seat) => [
    points(due[seat]),
    paid ? points(paid[seat]) : h("span.muted", t("not_reported")),
    ...(owing ? [h("strong", points(due[seat] - paid[seat]))] : []),
  ];
  return figures(t("settlement"), heads, cells, replay, (seat) => owing && differs(seat));
}

function charges(settlement, replay) {
  const taken = chargesOf(settlement);
  const cells = (seat) => taken.map((charge) => (settlement[charge][seat] ? number(settlement[charge][seat]) : "–"));
  const heads = taken.map((charge) => t(charge));
  return taken.length > 0 && figures(t("charges"), heads, cells, replay);
}

export function settlementTables(settlement, replay) {
  const late = settlement.seq < replay.deal.seq;
  return [
    late && h("p.notice", t("settled_late", { deal: settlement.deal })),
    settlement.stray && h("p.notice", t("stray_about")),
    settlement.expired && h("p.notice", t("expired_about")),
    payments(settlement, replay),
    charges(settlement, replay),
  ];
}

/** Once something has been done, the figures below are history. */
export function sinceThen(putRight) {
  const about = putRight && t(putRight.void ? "void_about" : "put_right_about");
  return putRight && h("p.notice.since-then", putRightNote(putRight), " ", about);
}
