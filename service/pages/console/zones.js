// Rooms' time zones. A time is shown as the clock read in its room, which is how the player remembers it.
import { get, path } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { dateTime } from "../shell/format.js";
import { me } from "../shell/rights.js";

// The zone in which the API reads a date when no room is named.
const DEFAULT_ZONE = "Asia/Shanghai";

const zones = new Map();

/** A zone that this browser has never heard of gives way to the default. */
export function rememberZone({ room, time_zone }) {
  try {
    zones.set(room, new Intl.DateTimeFormat("en", { timeZone: time_zone }) && time_zone);
  } catch {
    zones.set(room, DEFAULT_ZONE);
  }
}

export async function learnZones(rooms) {
  const unknown = [...new Set(rooms)].filter(
    (room) => room && !zones.has(room) && (me()?.rooms?.includes(room) ?? true),
  );
  // The id "." or ".." would name another route. The list that it filters says what is wrong with it.
  const asked = unknown.filter((room) => !/^\.\.?$/.test(room)).map((room) => get(path`/v1/rooms/${room}`));
  (await Promise.all(asked)).forEach(rememberZone);
}

export function zoneOf(room) {
  return zones.get(room) ?? DEFAULT_ZONE;
}

export function roomTime(at, room) {
  const time = dateTime(at, zoneOf(room));
  time.title = zoneOf(room);
  return time;
}

/** An input that suggests the zones that the browser knows. It needs its `list` in the page too. */
export function zoneInput(attributes) {
  const list = h(
    "datalist",
    { id: "zones" },
    Intl.supportedValuesOf("timeZone").map((value) => h("option", { value })),
  );
  return { input: h("input", { list: "zones", maxlength: 64, autocomplete: "off", ...attributes }), list };
}
