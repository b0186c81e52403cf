// The deal's moves, with their times, notes and findings, and the way to other deals and findings.
import { putRightBadge } from "../console/put_right.js";
import { select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { clock } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { nameOf } from "../shell/words.js";
import { describe } from "./moves.js";
import { seatChip } from "./seats.js";
import { t } from "./words.js";

export function dealName(deal) {
  return deal ? t("deal_number", { deal }) : t("before_deals");
}

function findingBadges({ code, put_right }) {
  const found = h("span.badge", { class: !put_right && "bad" }, icon("warning"), nameOf(code));
  return [found, put_right && putRightBadge(put_right)];
}

function row(frame, replay) {
  const { seq, event, finding } = frame;
  return h(
    "li",
    { class: [finding && !finding.put_right && "found", replay.game.startsTrick(frame, null) && "opens"] },
    h(
      "button",
      { type: "button", tabindex: -1, "data-seq": seq, onclick: () => replay.go(seq) },
      h("span.seq", seq),
      h("span", Number.isInteger(event.seat) && seatChip(event.seat)),
      h("span.what", describe(frame, replay), finding && findingBadges(finding)),
      event.at && clock(event.at, replay.outline.time_zone),
    ),
  );
}

function dealChoice(replay) {
  function label({ deal, seq, after_end, findings }) {
    const name = after_end ? t("after_end", { seq }) : dealName(deal);
    return findings.length ? `${name} · ${t("findings", { count: findings.length })}` : name;
  }
  return select(
    replay.outline.items.map((deal) => [deal.seq, label(deal)]),
    { "aria-label": t("deal"), value: replay.deal.seq, onchange: ({ target }) => replay.go(Number(target.value)) },
  );
}

function findingButton(replay) {
  const count = replay.findings.length;
  if (!count) return h("span.badge.good", icon("check"), t("no_findings"));
  const onclick = () => replay.go(replay.nearFinding(1));
  return h("button.danger", { type: "button", onclick }, t("next_finding"), h("span.badge.bad", count));
}

export function moveList(replay) {
  const head = h("div.moves-head");
  const list = h("ol.move-list");
  let current = null;

  function markCurrent() {
    const hadFocus = list.contains(document.activeElement);
    current?.removeAttribute("aria-current");
    current?.setAttribute("tabindex", -1);
    current = list.children[replay.place].firstChild;
    current.setAttribute("aria-current", "step");
    current.setAttribute("tabindex", 0);
    if (hadFocus) current.focus({ preventScroll: true });
    reveal();
  }

  // Not scrollIntoView, which on a phone would scroll the table out of sight.
  function reveal() {
    const { offsetTop, offsetHeight } = current.parentElement;
    const least = offsetTop + offsetHeight * 2.5 - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop - offsetHeight);
  }

  replay.watch("outline", () => fill(head, dealChoice(replay), findingButton(replay)));
  replay.watch("deal", () => {
    const hadFocus = list.contains(document.activeElement);
    head.firstChild.value = replay.deal.seq;
    fill(
      list,
      replay.deal.frames.map((frame) => row(frame, replay)),
    );
    if (hadFocus) list.children[replay.place].firstChild.focus({ preventScroll: true });
  });
  replay.watch("move", markCurrent);
  new ResizeObserver(reveal).observe(list);
  return h("section.panel.moves", h("h2.unseen", t("moves")), head, list);
}
