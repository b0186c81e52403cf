// An expiry in a few words: its status, its rooms and its date.
import { h } from "../../shell/dom.js";
import { badge } from "../layout.js";
import { roomLink } from "../links.js";
import { roomTime } from "../zones.js";
import { t } from "./words.js";

const TONES = { running: "warn", ready: "warn", dropping: "warn", finished: "good" };

export function statusBadge({ status }) {
  return badge(t(status), TONES[status]);
}

/** The room in whose zone its times are shown, if it has just one. */
export function roomOf({ rooms }) {
  return rooms?.length === 1 ? rooms[0] : null;
}

export function roomsInWords({ rooms }) {
  return rooms ? h("span.names", rooms.map(roomLink)) : t("every_room");
}

export function beforeInWords(expiry) {
  return roomTime(expiry.before, roomOf(expiry));
}
