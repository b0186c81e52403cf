// A move in a few words and pictures, for the move list and the head of the explanation.
import { h } from "../shell/dom.js";
import { t } from "./words.js";

function noted({ what }) {
  if (what === undefined) return t("noted");
  return t.has(`noted_${what}`) ? t(`noted_${what}`) : h("q", what);
}

export function describe(frame, replay) {
  const { type } = frame.event;
  if (type === "noted") return h("span.badge.warn.noted", noted(frame.event));
  if (type === "match_ended" && frame.event.expired) return t("match_expired");
  if (frame.settles) return t(frame.settles.stray ? "settled_stray" : "settled_deal", frame.settles);
  return replay.game.describe(frame) ?? (t.has(type) ? t(type) : type);
}

/** The seconds since the event before, where both have a time. */
export function secondsTaken(frame, replay) {
  const before = replay.deal.frames[frame.seq - replay.deal.seq - 1];
  const seconds = (new Date(frame.event.at) - new Date(before?.event.at)) / 1000;
  return seconds >= 0 ? Math.round(seconds * 10) / 10 : null;
}

/** What an element says to a screen reader: its text, with each picture by its name. */
export function spoken(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.ariaHidden === "true") return "";
  return node.ariaLabel ?? [...node.childNodes].map(spoken).join(" ");
}
