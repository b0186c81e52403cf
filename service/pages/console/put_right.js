// What has become of a fault since: the correction that put it right, or that made its match void.
import { h } from "../shell/dom.js";
import { may } from "../shell/rights.js";
import { t } from "../shell/words.js";
import { badge } from "./layout.js";
import { reasonLink } from "./links.js";

export function putRightBadge({ void: isVoid }) {
  return isVoid ? badge(t("voided")) : badge(t("put_right"), "good");
}

/** `putRight` is an answer's `put_right`, which is absent while nothing has been done. */
export function putRightNote(putRight) {
  if (!putRight) return null;
  const link = putRight.by && reasonLink(putRight.by);
  // A viewer's key can't open a dispute's page, and still needs its id to ask about it.
  const by = link && (may("auditor") ? link : link.textContent);
  return h("span.put-right", putRightBadge(putRight), by && [" ", h("span.hint", t("put_right_by"), by)]);
}
