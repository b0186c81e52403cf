// What can be done about a dispute as it stands, or what came of it.
import { path, post } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { may } from "../../shell/rights.js";
import { button, confirm, previewButton } from "../acting.js";
import { changesTable, textBox } from "./parts.js";
import { upholding } from "./upholding.js";
import { t } from "./words.js";

/** `step` is "reject" or "reverse". `version` is that of the figures that are `shown`. */
function ask(step, { id }, decided, { shown, version } = {}) {
  confirm({
    title: t(`${step}_title`),
    about: t(`${step}_about`),
    fields: [shown, textBox(t("grounds"))],
    verb: t(step),
    look: "danger",
    act: ({ text }) => post(path`/v1/disputes/${id}/${step}`, { text: text.trim() || null, version }),
    done: decided,
  });
}

export function decision(dispute, match, { previewed, decided }) {
  const { id, status, standing } = dispute;
  if (status === "open") {
    const beside = may("operator") && button(t("reject"), () => ask("reject", dispute, decided), "danger");
    return upholding(dispute, match, { previewed, decided, beside });
  }
  const upheld = status === "upheld";
  // A void goes on taking back what its match pays, so more may stand than the upholding posted.
  const changes = upheld && standing ? standing.posted : dispute.changes;
  async function reverse() {
    const { changes: opposite, version } = await post(path`/v1/disputes/${id}/reverse`, { dry_run: true });
    const shown = changesTable(opposite, match) || h("p.notice", t("nothing_to_reverse"));
    ask("reverse", dispute, decided, { shown, version });
  }
  const outcome = upheld && changes.length === 0 ? "outcome_unmoved" : `outcome_${status}`;
  return [
    h("p.notice", { class: upheld && "good" }, t(outcome)),
    changesTable(changes, match),
    upheld && may("operator") && h("div.row", previewButton(t("reverse"), reverse, "danger")),
  ];
}
