// A room's prize plan: in words, setting it and ending it.
import { path, put, remove } from "../../shell/api.js";
import { field, select } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { nameOf } from "../../shell/words.js";
import { button, confirm, previewButton, refresh } from "../acting.js";
import { gameChoices } from "../games.js";
import { panelWith } from "../layout.js";
import { t as shared } from "../words.js";
import { measureField } from "./standings.js";
import { t } from "./words.js";

export function planInWords({ by, prizes, game, min_matches }) {
  const counted = { by: t(`by_${by}`), game: game ? nameOf(game) : t("both_games") };
  const terms = { prizes: prizes.map(number).join(" / "), ...counted };
  return [t("plan_is", terms), min_matches > 0 && t("plan_minimum", { count: min_matches })].filter(Boolean).join(" ");
}

async function changePlan(plan) {
  const games = select([["", t("both_games")], ...(await gameChoices())], { name: "game", value: plan.game ?? "" });
  // Only spaces part them: a comma may as well be inside 1,000.
  const pattern = String.raw`\s*\d{1,15}(\s+\d{1,15})*\s*`;
  const prizes = h("input", { name: "prizes", value: plan.prizes.join(" "), required: true, pattern });
  const fewest = h("input", { type: "number", name: "fewest", min: 0, value: plan.min_matches });
  confirm({
    title: t("plan"),
    about: t("plan_about"),
    fields: [
      field(t("by_place"), prizes, t("by_place_hint")),
      h("div.fields", measureField(plan.by ?? undefined), field(shared("game"), games)),
      field(t("min_matches"), fewest),
    ],
    verb: shared("save"),
    act: (values) =>
      put(path`/v1/rooms/${plan.room}/prizes`, {
        by: values.by,
        prizes: values.prizes.trim().split(/\s+/).map(Number),
        game: values.game || undefined,
        min_matches: Number(values.fewest),
      }),
    done: refresh,
  });
}

function endPlan({ room }) {
  confirm({
    title: t("end_plan"),
    about: t("end_plan_about"),
    verb: t("end_plan"),
    look: "danger",
    act: () => remove(path`/v1/rooms/${room}/prizes`),
    done: refresh,
  });
}

export function planPanel(plan) {
  const pays = plan.prizes.length > 0;
  return panelWith(
    t("plan"),
    may("operator") && [
      previewButton(t("change_plan"), () => changePlan(plan)),
      pays && button(t("end_plan"), () => endPlan(plan)),
    ],
    pays ? [h("p", planInWords(plan)), h("p.hint", t("plan_about"))] : h("p.muted", t("no_plan")),
  );
}
