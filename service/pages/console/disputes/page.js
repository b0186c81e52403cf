// A dispute's page: the complaint, the audit's answer, the decision, the reply, the history and the evidence.
import { address } from "../../shell/address.js";
import { get, path, post, put } from "../../shell/api.js";
import { announce, fill, h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { language } from "../../shell/language.js";
import { load } from "../../shell/states.js";
import { nameOf } from "../../shell/words.js";
import { actionForm, button, confirm, downloadButton, fileName } from "../acting.js";
import { timeline } from "../history.js";
import { badge, pageHead, panel, panelWith, particulars, turnTo } from "../layout.js";
import { matchLink, moveLink, replayCode, roomLink } from "../links.js";
import { arriving } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime } from "../zones.js";
import { answerPanel } from "./answer.js";
import { decision } from "./decision.js";
import { complainantField, dropDraft, OWN_TICKET, seatedLink, statusBadges, textBox } from "./parts.js";
import { t } from "./words.js";

function complaintPanel({ id, text, player, ticket, collusion }, match, reassigned) {
  const reassign = () =>
    confirm({
      title: t("reassign"),
      fields: complainantField(match, player),
      verb: shared("save"),
      act: (values) => put(path`/v1/disputes/${id}/player`, { player: values.player || null }),
      done: reassigned,
    });
  return panelWith(
    t("complaint"),
    button(t("reassign"), reassign),
    h("blockquote.written", text),
    particulars(
      [t("who"), player ? seatedLink(match, player) : t("nobody")],
      [nameOf(match.game), matchLink(match.match)],
      [shared("room"), roomLink(match.room)],
      [t("played_at"), roomTime(match.started_at, match.room)],
      [t("code"), replayCode(match.code)],
      [t("ticket"), !ticket?.startsWith(OWN_TICKET) && ticket],
    ),
    collusion &&
      h(
        "div.notice.stack",
        h("strong", t("collusion")),
        h("p.written", collusion.text[language()]),
        h(
          "ul",
          collusion.examples.map((example) => h("li", moveLink(example.match, example.seq))),
        ),
      ),
  );
}

async function reply(id, signal) {
  const { text } = await get(path`/v1/disputes/${id}/reply`, { lang: language() }, { signal });
  return h("p.written.reply", text);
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
  const draft = `note ${id}`;
  async function act({ text }) {
    noted(await post(path`/v1/disputes/${id}/notes`, { text }));
    element.reset();
    dropDraft(draft);
    announce(t("note_added"));
  }
  const fields = textBox(t("note"), { required: true, draft });
  const element = actionForm({ act, fields, buttons: h("button", t("add_note")) });
  return element;
}

export async function render({ params: { id }, signal }) {
  const first = await get(path`/v1/disputes/${id}`, {}, { signal });
  // The search has a match even once its play has expired.
  const [found] = await Promise.all([get("/v1/matches", { match: first.match }, { signal }), learnZones([first.room])]);
  const [match] = found.items;
  const [badges, deciding, steps] = [h("span"), h("div.stack"), h("div")];
  const [complaint, answer, told] = [h("div"), h("div.trouble"), h("div")];
  const drawn = new Map();

  /** Runs `draw` only if `facts` are new, so that a note leaves a preview where it is. */
  function onChange(part, facts, draw) {
    const now = JSON.stringify(facts);
    if (drawn.get(part) !== now) draw();
    drawn.set(part, now);
  }

  function said({ step, text, player }) {
    if (step === "reassigned") return h("p", player ? seatedLink(match, player) : t("nobody"));
    return step !== "opened" && text && h("p.written", text);
  }

  function show(dispute) {
    const { status, player, standing } = dispute;
    const decided = (after) => (show(after), turnTo(deciding));
    fill(badges, statusBadges(dispute));
    fill(
      steps,
      timeline(dispute.steps, dispute.room, ({ step }) => t(`step_${step}`), said),
    );
    onChange(complaint, player, () => fill(complaint, complaintPanel(dispute, match, show)));
    onChange(deciding, status, () => fill(deciding, decision(dispute, match, { previewed: show, decided })));
    onChange(told, [status, player, standing], () => load(told, () => reply(id, signal)));
    if (!(dispute.void && dispute.seq === 1))
      onChange(answer, [dispute.answer, standing], () => load(answer, () => answerPanel(dispute, match, signal)));
  }
  show(first);

  const watch = h(
    "a.button",
    { href: address(["matches", first.match], { seq: first.seq }) },
    icon("play"),
    t("watch"),
  );
  return [
    pageHead(shared("case", { id }), { beside: badges, actions: first.expired ? badge(shared("expired")) : watch }),
    h(
      "div.halves",
      h("div.stack", complaint, answer),
      h(
        "div.stack",
        panel(t("decision"), deciding),
        panel(t("reply"), told, h("p.hint", t("reply_about"))),
        panel(shared("history"), steps, noteForm(id, show)),
        !first.expired && evidencePanel(first, signal),
      ),
    ),
  ];
}
