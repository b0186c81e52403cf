// Points and times as people read them. Times are in the browser's zone unless another is named.
import { h } from "./dom.js";
import { locale } from "./language.js";

export function number(figure) {
  return figure.toLocaleString(locale());
}

export function signed(figure) {
  return figure > 0 ? `+${number(figure)}` : figure < 0 ? `−${number(-figure)}` : "0";
}

export function points(figure) {
  return h("span.points", { class: figure > 0 ? "gain" : figure < 0 && "loss" }, signed(figure));
}

const formats = new Map();

function formatted(at, options) {
  const key = JSON.stringify([locale(), options]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale(), { hourCycle: "h23", ...options }));
  const moment = new Date(at);
  return Number.isNaN(moment.getTime()) ? at : formats.get(key).format(moment);
}

export function dateTime(at, timeZone) {
  return h("time", { datetime: at, title: at }, formatted(at, { dateStyle: "medium", timeStyle: "short", timeZone }));
}

export function clock(at, timeZone) {
  return h("time", { datetime: at, title: at }, formatted(at, { timeStyle: "medium", timeZone }));
}
