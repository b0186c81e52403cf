// The running totals as lines. Seats that always score alike, as partners do, share one.
import { fill, h, s } from "../shell/dom.js";
import { signed } from "../shell/format.js";
import { SEATS, seatLabel, seatName } from "./seats.js";
import { t } from "./words.js";

const HEIGHT = 230;
const MARGIN = { top: 14, right: 16, bottom: 26 };
const DIGIT_WIDTH = 7.5;
const LABEL_WIDTH = 34;

function seriesOf(settlements) {
  const alike = new Map();
  for (const seat of SEATS) {
    let total = 0;
    const totals = [0, ...settlements.map(({ points }) => (total += points[seat]))];
    alike.set(String(totals), { totals, seats: [...(alike.get(String(totals))?.seats ?? []), seat] });
  }
  return [...alike.values()];
}

/** Round figures that span the values, about four steps apart. */
function ticksFor(values) {
  const [low, high] = [Math.min(...values), Math.max(...values, 1)];
  const rough = Math.max((high - low) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, place) => (first + place) * step);
}

function drawing(replay, settlements, series, width) {
  const ticks = ticksFor(series.flatMap(({ totals }) => totals));
  const left = 12 + DIGIT_WIDTH * Math.max(...ticks.map((tick) => signed(tick).length));
  const step = (width - left - MARGIN.right) / settlements.length;
  const floor = HEIGHT - MARGIN.bottom;
  const x = (place) => left + place * step;
  const y = (value) => floor - ((value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (floor - MARGIN.top);
  const every = Math.ceil(LABEL_WIDTH / step);

  const band = ({ seq, deal, quit, expired, faulty, start }, place) =>
    s(
      "g.band",
      { class: [faulty && "found", start === replay.deal.seq && "current"], onclick: () => replay.go(seq) },
      s("rect", { x: x(place), y: MARGIN.top, width: step, height: floor - MARGIN.top }),
      place % every === 0 &&
        s("text", { x: x(place + 0.5), y: HEIGHT - 8 }, expired ? t("expired") : quit === undefined ? deal : t("quit")),
      faulty && s("text.alarm", { x: x(place + 0.5), y: MARGIN.top + 15 }, "!"),
    );
  const rule = (tick) => [
    s("path.grid", { class: tick === 0 && "zero", d: `M${left} ${y(tick)}H${width - MARGIN.right}` }),
    s("text.tick", { x: left - 6, y: y(tick) + 4 }, signed(tick)),
  ];
  const line = ({ seats, totals }) =>
    s(
      `g.series.seat-${seats[0]}`,
      s("polyline", { points: totals.map((total, place) => `${x(place)},${y(total)}`).join(" ") }),
      step > 12 && totals.map((total, place) => place > 0 && s("circle", { cx: x(place), cy: y(total), r: 3 })),
    );
  const ends = series.flatMap(({ seats, totals }) =>
    seats.map((seat) => `${seatName(seat, replay)} ${signed(totals.at(-1))}`),
  );
  const label = t("chart_summary", { totals: ends.join(", ") });
  return s(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": label },
    settlements.map(band),
    ticks.map(rule),
    series.map(line),
  );
}

function legend(series, replay) {
  const sample = (seat) =>
    s(
      "svg.sample",
      { viewBox: "0 0 28 8", "aria-hidden": true },
      s(`g.series.seat-${seat}`, s("polyline", { points: "1,4 27,4" })),
    );
  return h(
    "ul.legend",
    series.map(({ seats }) =>
      h(
        "li",
        sample(seats[0]),
        seats.map((seat) => seatLabel(seat, replay)),
      ),
    ),
  );
}

/** Draws into `element`, at its present width. */
export function drawChart(element, replay, settlements) {
  const series = seriesOf(settlements);
  if (element.clientWidth)
    fill(element, drawing(replay, settlements, series, element.clientWidth), legend(series, replay));
}
