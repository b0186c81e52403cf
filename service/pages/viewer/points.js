// The match's points: the chart, and the same figures as a table that leads to each settlement.
import { putRightBadge } from "../console/put_right.js";
import { fill, h } from "../shell/dom.js";
import { number, points, signed } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { empty } from "../shell/states.js";
import { drawChart } from "./chart.js";
import { dealName } from "./move_list.js";
import { SEATS, seatLabel } from "./seats.js";
import { chargesOf, kindOf } from "./settlement.js";
import { t } from "./words.js";

/** In order, with stray payments among them: nothing is due for those, yet points moved. */
function settlementsOf({ outline }) {
  return outline.items.flatMap((deal) => {
    const faulty = deal.findings.some((finding) => !finding.put_right);
    const listed = [...deal.settlements, ...deal.strays].sort((one, other) => one.seq - other.seq);
    return listed.map((settlement) => ({ ...settlement, start: deal.seq, faulty }));
  });
}

function row(settlement, replay) {
  const { seq, points: due, paid, faulty, put_right } = settlement;
  function onclick() {
    replay.go(seq);
    scrollTo({ top: 0, behavior: "smooth" });
  }
  const kind = kindOf(settlement);
  const charge = (name, seat) =>
    settlement[name][seat] > 0 && h("small", t(name), " ", number(settlement[name][seat]));
  const serverPaid = (seat) =>
    h("small", { class: !put_right && "loss" }, t("server_paid", { points: signed(paid[seat]) }));
  const cell = (seat) =>
    h(
      "td.figure",
      points(due[seat]),
      chargesOf(settlement).map((name) => charge(name, seat)),
      paid && paid[seat] !== due[seat] && serverPaid(seat),
    );
  return h(
    "tr",
    { "data-start": settlement.start },
    h(
      "th",
      { scope: "row" },
      h(
        "button.quiet",
        { type: "button", onclick },
        dealName(settlement.deal),
        kind && h("span.badge", kind),
        put_right && putRightBadge(put_right),
        faulty && h("span.loss", { role: "img", "aria-label": t("finding") }, icon("warning")),
      ),
    ),
    SEATS.map(cell),
  );
}

function table(settlements, replay) {
  const total = (seat) => settlements.reduce((sum, settlement) => sum + settlement.points[seat], 0);
  const head = (seat) => h("th.figure", { scope: "col" }, seatLabel(seat, replay));
  return h(
    "table.deal-points",
    { "aria-label": t("points_by_deal") },
    h("thead", h("tr", h("th", { scope: "col" }, t("deal")), SEATS.map(head))),
    h(
      "tbody",
      settlements.map((settlement) => row(settlement, replay)),
    ),
    h(
      "tfoot",
      h(
        "tr",
        h("th", { scope: "row" }, t("total")),
        SEATS.map((seat) => h("td.figure", points(total(seat)))),
      ),
    ),
  );
}

export function pointsPanel(replay) {
  const body = h("div.points-body");
  const chart = h("div.chart");
  let settlements = [];

  function markDeal() {
    const due = settlements.filter((settlement) => !settlement.stray);
    if (due.length) drawChart(chart, replay, due);
    for (const line of body.querySelectorAll("[data-start]")) {
      line.classList.toggle("current", Number(line.dataset.start) === replay.deal.seq);
    }
  }

  replay.watch("outline", () => {
    settlements = settlementsOf(replay);
    if (settlements.length) fill(body, chart, h("div.scroller", table(settlements, replay)));
    else fill(body, empty(t("no_points"), t("no_points_advice")));
    markDeal();
  });
  replay.addEventListener("deal", markDeal);
  new ResizeObserver(() => requestAnimationFrame(markDeal)).observe(body);
  return h("section.panel.points-panel", h("h2", t("points_chart")), body);
}
