// The line above the table: which match this is, and what can be done with the whole of it.
import { dialog, iconButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { dateTime } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { nameOf } from "../shell/words.js";
import { showKeys } from "./keyboard.js";
import { offerShare } from "./share.js";
import { t } from "./words.js";

function showDetails({ outline, game }) {
  const fact = (name, value) => value && h("div", h("dt", name), h("dd", value));
  const worded = (key, otherwise) => (game.words.has(key) ? game.words(key) : otherwise);
  const plain = (value) => (typeof value === "boolean" ? t(value ? "yes" : "no") : [value].flat().join(", "));
  const option = ([name, value]) =>
    value !== null && fact(worded(`option_${name}`, name), worded(`${name}_${value}`, plain(value)));
  dialog(
    t("options"),
    h("dl.facts", Object.entries(outline.options).map(option), fact(t("match"), outline.match)),
    h("p.hint", t("zone", { zone: outline.time_zone })),
  );
}

function followButton({ replay, following }) {
  const button = h("button.follow", { type: "button", onclick: () => following.toggle() });
  replay.watch("following", () => {
    const { state } = following;
    button.hidden = replay.outline.ended && state === "off";
    button.ariaPressed = state !== "off";
    fill(button, h(`span.lamp.${state}`), t(state === "off" ? "follow" : state));
  });
  return button;
}

export function heading(parts, place) {
  const { replay } = parts;
  const { game, room, code, started_at, time_zone, expires_at, sees_open_deals } = replay.outline;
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
