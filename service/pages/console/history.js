// The steps that a dispute or a re-scoring has taken, each with its time and its key's label.
import { h } from "../shell/dom.js";
import { me } from "../shell/rights.js";
import { t } from "./words.js";
import { roomTime } from "./zones.js";

/** `name(step)` is a step's title, and `details(step)` what stands under it. */
export function timeline(steps, room, name, details = () => null) {
  const who = ({ key, key_label }) =>
    key === me()?.id ? t("by_you") : t("by_key", { key: key_label ? `“${key_label}”` : key });
  const by = (step) => step.key && [" · ", h("bdi", { title: step.key }, who(step))];
  const one = (step) =>
    h("li", h("p", h("strong", name(step)), " ", h("span.hint", roomTime(step.at, room), by(step))), details(step));
  return h("ol.timeline", steps.map(one));
}
