// Upholding a dispute. The button that posts exists only beside a dry run of exactly what it would post.
import { path, post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { number, signed } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { actionForm, button, refusal } from "../acting.js";
import { turnTo } from "../layout.js";
import { changesTable, textBox } from "./parts.js";
import { t } from "./words.js";

// Points by hand this many times the deal's own are more likely a slip of the finger.
const SUSPECT_FACTOR = 10;
const SUSPECT_FROM = 100;

const largest = (figures) => Math.max(0, ...figures.map(Math.abs));

/** A warning that has to be ticked, if points set by hand are far beyond what the deal gave or paid. */
function sizeWarning({ settlement }, points) {
  const usual = largest([...(settlement?.points ?? []), ...(settlement?.paid ?? [])]);
  if (!points || largest(points) <= Math.max(SUSPECT_FROM, SUSPECT_FACTOR * usual)) return null;
  return h(
    "div.notice.warn.stack",
    h("p", t("too_large", { given: number(largest(points)), usual: number(usual) })),
    h("label.check", h("input", { type: "checkbox", required: true }), t("too_large_meant")),
  );
}

/** The choice between the rules' points and four given by hand. `read()` gives those four, or null. */
function pointsChoice({ answer }, { players, names }) {
  const inputs = players.map((_, seat) =>
    h("input", { type: "number", step: 1, required: true, value: answer.settlement?.points[seat] ?? 0 }),
  );
  const figures = () => inputs.map((input) => Number(input.value));
  const hint = h("p.hint");
  const fields = inputs.map((input, seat) => field(names[seat] ?? players[seat], input));
  const byHand = h("fieldset.stack", { "aria-label": t("how_hand") }, h("div.fields.pairs", fields), hint);
  const [rules, hand] = [true, false].map((checked) => h("input", { type: "radio", name: "how", checked }));
  function update() {
    byHand.hidden = byHand.disabled = !hand.checked;
    fill(hint, t("hand_hint", { house: signed(-figures().reduce((sum, figure) => sum + figure)) }));
  }
  update();
  const how = h(
    "fieldset",
    h("legend", t("how")),
    h("label.check", rules, t("how_rules")),
    h("label.check", hand, t("how_hand")),
  );
  return { element: h("div.stack", { oninput: update }, how, byHand), read: () => (hand.checked ? figures() : null) };
}

/** `previewed` and `decided` are told the case as it then stands. `beside` is a button next to the first. */
export function upholding(dispute, match, { previewed, decided, beside }) {
  const route = path`/v1/disputes/${dispute.id}/uphold`;
  const explained = dispute.void ? "void_explained" : dispute.seq === null && "whole_explained";
  const choice = explained ? { element: h("p", t(explained)), read: () => null } : pointsChoice(dispute, match);
  const preview = h("div.trouble");

  function refused(error) {
    if (!error.document?.stale) return refusal(error);
    fill(
      preview,
      h(
        "div.notice.warn.stack",
        { role: "alert" },
        h("p", t("moved")),
        button(t("preview_again"), () => asking.requestSubmit()),
      ),
    );
    turnTo(preview);
  }

  function posting(points, version, moves) {
    const act = async ({ text }) => decided(await post(route, { points, version, text: text.trim() || null }));
    return actionForm({
      act,
      refused,
      fields: [sizeWarning(dispute.answer, points), textBox(t("grounds"), { draft: `grounds ${dispute.id}` })],
      buttons: h("button.primary", t(moves ? "uphold" : "uphold_nothing")),
    });
  }

  async function dryRun() {
    const points = choice.read();
    fill(preview);
    const answer = await post(route, { points, dry_run: true });
    previewed(answer);
    if (String(points) !== String(choice.read())) return;
    const changes = changesTable(answer.changes, match);
    const { version } = answer.steps.at(-1);
    const next = may("operator") ? posting(points, version, Boolean(changes)) : h("p.hint", t("needs_operator"));
    turnTo(fill(preview, h("div.dry-run.stack", h("h3", t("dry_run")), changes || h("p", t("nothing_moves")), next)));
  }

  const asking = actionForm({
    act: dryRun,
    fields: choice.element,
    buttons: [h("button.primary", t("preview")), beside],
  });
  asking.addEventListener("input", () => fill(preview));
  return [asking, preview];
}
