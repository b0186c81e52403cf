// One pair's result: its counts in words, the moves that show it, and what can be done next.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { dialog } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { button, refusal } from "../acting.js";
import { bounds } from "../days.js";
import { offerDispute } from "../disputes/opening.js";
import { badge, panelWith } from "../layout.js";
import { moveLink, playerWithId } from "../links.js";
import { t } from "./words.js";

const signalName = ({ signal }) => (t.has(signal) ? t(signal) : signal);

function pair({ giver, giver_name, taker, taker_name }) {
  return [playerWithId(giver, giver_name), " → ", playerWithId(taker, taker_name)];
}

function standing({ suspicious, enough }) {
  if (suspicious) return badge(t("lead"), "bad");
  return enough ? badge(t("ordinary"), "good") : badge(t("too_little"));
}

async function dispute({ giver, taker, signal, text, examples: [move] }, query) {
  try {
    const match = await get(path`/v1/matches/${move.match}`);
    offerDispute(match, move.seq, { text, collusion: { giver, taker, signal, ...bounds(query) } });
  } catch (error) {
    dialog(t("dispute"), refusal(error));
  }
}

function evidence(result, query) {
  const { room, from, to } = query;
  const shared = address(["matches"], { q: result.giver, other_player: result.taker, room, game: result.game, from, to });
  const moves = result.examples.map(({ match, seq }) => h("li", moveLink(match, seq)));
  return h(
    "div.stack",
    result.text.split("\n").map((line) => h("p", line)),
    moves.length > 0 && h("div", h("strong", t("moves")), h("ul.reasons", moves)),
    h(
      "div.row",
      moves.length > 0 && button(t("dispute"), () => dispute(result, query), result.suspicious ? "primary" : null),
      h("a.button", { href: shared }, t("together")),
    ),
  );
}

export function leadPanel(result, query) {
  return panelWith([signalName(result), t("colon"), pair(result)], standing(result), evidence(result, query));
}

export function resultColumns(query) {
  return [
    { head: t("pair"), cell: pair },
    { head: t("signal"), cell: signalName },
    { head: t("result"), cell: standing },
    {
      head: t("evidence"),
      cell: (result) => h("div", button(t("counts"), () => dialog(signalName(result), evidence(result, query)))),
    },
    { head: t("p_value"), cell: ({ p_value }) => p_value.toPrecision(2), figure: true },
  ];
}
