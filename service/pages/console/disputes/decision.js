// What can be done about a dispute as it stands, or what came of it.
import { path, post } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { may } from "../../shell/rights.js";
import { button, confirm } from "../acting.js";
import { changesTable, textBox } from "./parts.js";
import { upholding } from "./upholding.js";
import { t } from "./words.js";

/** `step` is "reject" or "reverse". */
function stepButton(step, { id }, shown, decided) {
  const ask = () =>
    confirm({
      title: t(`${step}_title`),
      about: t(`${step}_about`),
      fields: [shown(), textBox(t("grounds"))],
      verb: t(step),
      look: "danger",
      act: ({ text }) => post(path`/v1/disputes/${id}/${step}`, { text: text.trim() || null }),
      done: decided,
    });
  return may("operator") && button(t(step), ask, "danger");
}

export function decision(dispute, match, { previewed, decided }) {
  const { status, changes } = dispute;
  if (status === "open") {
    return upholding(dispute, match, {
      previewed,
      decided,
      beside: stepButton("reject", dispute, () => null, decided),
    });
  }
  const upheld = status === "upheld";
  const opposite = () =>
    changesTable(
      changes.map((change) => ({ ...change, before: change.after, points: -change.points })),
      match,
    );
  return [
    h(
      "p.notice",
      { class: upheld && "good" },
      t(upheld && changes.length === 0 ? "outcome_unmoved" : `outcome_${status}`),
    ),
    changesTable(changes, match),
    upheld && may("operator") && h("div.row", stepButton("reverse", dispute, opposite, decided)),
  ];
}
