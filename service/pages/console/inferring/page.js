// An inference's page: a wait while a worker has it, then the options of each game of the room.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { announce, fill, h } from "../../shell/dom.js";
import { dateTime, number } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { pageHead, particulars } from "../layout.js";
import { roomLink } from "../links.js";
import { t as shared } from "../words.js";
import { learnZones, zoneOf } from "../zones.js";
import { result } from "./result.js";
import { t } from "./words.js";

const POLL_MS = 1000;

function answer(inference) {
  const { status, set_aside, expired, results } = inference;
  if (status === "running") return h("div.state", { role: "status" }, h("span.spinner"), t("running"));
  if (status === "failed") return h("p.notice.bad", t("failed"));
  return [
    set_aside > 0 && h("p.notice.warn", t("set_aside", { count: number(set_aside) })),
    expired > 0 && h("p.notice.warn", t("expired", { count: number(expired) })),
    results.map((each) => result(each, inference)),
  ];
}

export async function render({ params: { id }, signal }) {
  const read = () => get(path`/v1/inferences/${id}`, { lang: language() }, { signal });
  let inference = await read();
  const { room, game, since, until } = inference;
  await learnZones([room]);
  const shown = h("div.stack", answer(inference));
  async function follow() {
    while (inference.status === "running" && !signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const latest = await read().catch(() => null);
      inference = latest ?? inference;
      fill(shown, latest ? answer(latest) : h("p.notice.warn", t("out_of_touch")));
      if (inference.status === "ready") announce(t("ready"));
    }
  }
  follow();
  const again = h("a.button", { href: address(["inferences", "new"], { room, game }) }, t("again"));
  const asked = particulars(
    [shared("room"), roomLink(room)],
    [t("since"), since && dateTime(since, zoneOf(room))],
    [t("until"), until && dateTime(until, zoneOf(room))],
  );
  return [pageHead(t("title"), { actions: again }), h("div.panel", asked), shown];
}
