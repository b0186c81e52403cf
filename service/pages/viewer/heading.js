// The line above the table: which match this is, and what can be done with the whole of it.
import { putRightNote } from "../console/put_right.js";
import { address } from "../shell/address.js";
import { dialog, iconButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { dateTime } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { nameOf } from "../shell/words.js";
import { showKeys } from "./keyboard.js";
import { citations } from "./sentences.js";
import { offerShare } from "./share.js";
import { t } from "./words.js";

function showDetails({ outline }) {
  const fact = (name, value) => value && h("div", h("dt", name), h("dd", value));
  const option = ({ label, value, rule }) => fact(label, [value, " ", citations([rule])]);
  dialog(
    t("options"),
    h(
      "dl.facts",
      outline.worded_options.map(option),
      fact(t("match"), outline.match),
      fact(t("server"), outline.server),
    ),
    h("p.hint", t("zone", { zone: outline.time_zone })),
  );
}

function followButton({ replay, following }) {
  const button = h("button.follow", { type: "button", onclick: () => following.toggle() });
  function draw() {
    const { state } = following;
    button.hidden = replay.isOver && state === "off";
    button.ariaPressed = state !== "off";
    fill(button, h(`span.lamp.${state}`), t(state === "off" ? "follow" : state));
  }
  replay.watch("following", draw);
  replay.addEventListener("outline", draw);
  return button;
}

/** The way to the other matches of this evening's table. */
export function sittingLinks(replay) {
  const element = h("nav.sitting", { "aria-label": t("sitting") });
  replay.watch("outline", () => {
    const { sitting, room } = replay.outline;
    element.hidden = !sitting;
    if (!sitting) return;
    const to = (match, ...label) => match && h("a", { href: address(["matches", match]) }, label);
    fill(
      element,
      h("a", { href: address(["matches"], { room, sitting: sitting.id }) }, h("bdi", t("sitting_place", sitting))),
      to(sitting.previous, icon("back"), t("previous_match")),
      to(sitting.next, t("next_match"), icon("forward")),
    );
  });
  return element;
}

export function heading(parts, place) {
  const { replay } = parts;
  const { game, room, code, started_at, time_zone, expires_at, sees_open_deals, put_right } = replay.outline;
  const { shared } = replay.source;
  const labelled = (name, label, onclick) =>
    h("button", { type: "button", onclick }, icon(name), h("span.wide-only", label));
  const keys = iconButton("keyboard", t("keys"), () => showKeys(parts));
  keys.classList.add("keys-button");
  return h(
    "div.match-heading",
    h(
      "div.match-name",
      h("h1", t(shared ? "title_shared" : "title", { game: nameOf(game), room })),
      h(
        "p.muted",
        dateTime(started_at, time_zone),
        code && h("span", t("code"), " ", h("code", code)),
        expires_at && h("span", t("expires"), " ", dateTime(expires_at, time_zone)),
        putRightNote(put_right),
      ),
    ),
    h(
      "div.match-tools",
      !shared && followButton(parts),
      labelled("book", t("options"), () => showDetails(replay)),
      // The same roles may make a link as may see an open deal.
      sees_open_deals && labelled("link", t("share"), () => offerShare(replay, place())),
      keys,
    ),
  );
}
