// A dispute's page: the complaint, the audit's answer, the decision, the history with its notes, and the evidence.
import { address } from "../../shell/address.js";
import { get, path, post } from "../../shell/api.js";
import { announce, fill, h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { nameOf } from "../../shell/words.js";
import { actionForm, downloadButton, fileName } from "../acting.js";
import { timeline } from "../history.js";
import { pageHead, panel, particulars, turnTo } from "../layout.js";
import { matchLink, replayCode, roomLink } from "../links.js";
import { arriving } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime } from "../zones.js";
import { answerPanel } from "./answer.js";
import { decision } from "./decision.js";
import { seatedLink, statusBadges, textBox } from "./parts.js";
import { t } from "./words.js";

function complaintPanel({ text, player }, match) {
  return panel(
    t("complaint"),
    h("blockquote.written", text),
    particulars(
      [t("who"), player && seatedLink(match, player)],
      [nameOf(match.game), matchLink(match.match)],
      [shared("room"), roomLink(match.room)],
      [t("played_at"), roomTime(match.started_at, match.room)],
      [t("code"), replayCode(match.code)],
    ),
  );
}

function evidencePanel({ id, match }, signal) {
  // Named for the case: an id is not safe to paste into a shell.
  const name = fileName(`evidence-${id}`, "json");
  async function command() {
    const { public_key } = await get("/v1/checkpoint", {}, { signal });
    return h("code.command", `paipu verify ${name} --key '${public_key}'`);
  }
  const save = downloadButton(
    t("evidence_download"),
    t("evidence_download"),
    path`/v1/matches/${match}/evidence`,
    {},
    name,
  );
  return panel(t("evidence"), h("p.muted", t("evidence_about")), arriving(command), h("div.row", save));
}

function noteForm(id, noted) {
  async function act({ text }) {
    noted(await post(path`/v1/disputes/${id}/notes`, { text }));
    element.reset();
    announce(t("note_added"));
  }
  const element = actionForm({ act, fields: textBox(t("note"), true), buttons: h("button", t("add_note")) });
  return element;
}

export async function render({ params: { id }, signal }) {
  const first = await get(path`/v1/disputes/${id}`, {}, { signal });
  const [match] = await Promise.all([get(path`/v1/matches/${first.match}`, {}, { signal }), learnZones([first.room])]);
  const [badges, deciding, steps] = [h("span"), h("div.stack"), h("div")];
  let status = null;

  // The decision is drawn anew only when the status changes, so a note leaves a preview where it is.
  function show(dispute) {
    const said = ({ step, text }) => step !== "opened" && text && h("p.written", text);
    fill(
      steps,
      timeline(dispute.steps, dispute.room, ({ step }) => t(`step_${step}`), said),
    );
    if (status === dispute.status) return;
    status = dispute.status;
    fill(badges, statusBadges(dispute));
    fill(deciding, decision(dispute, match, { previewed: show, decided: (after) => (show(after), turnTo(deciding)) }));
  }
  show(first);

  const watch = h(
    "a.button",
    { href: address(["matches", first.match], { seq: first.seq }) },
    icon("play"),
    t("watch"),
  );
  return [
    pageHead(shared("case", { id }), { beside: badges, actions: watch }),
    h(
      "div.halves",
      h(
        "div.stack",
        complaintPanel(first, match),
        !(first.void && first.seq === 1) && (await answerPanel(first, match, signal)),
      ),
      h(
        "div.stack",
        panel(t("decision"), deciding),
        panel(shared("history"), steps, noteForm(id, show)),
        evidencePanel(first, signal),
      ),
    ),
  ];
}
