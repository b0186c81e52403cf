// Giving a grant and reversing one. Each first shows the balance that will move.
import { Problem, get, path, post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { confirm, refresh } from "../acting.js";
import { MAX_ID_LENGTH, trimmed } from "../filters.js";
import { particulars } from "../layout.js";
import { playerWithId } from "../links.js";
import { playersMeant } from "../player/meant.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const HUGE = 1_000_000;

const accountIn = (room, player) => get(path`/v1/players/${player}/ledger`, { room, limit: 1 });

function moving({ player, name, balance }, room, change) {
  return particulars(
    [shared("player"), playerWithId(player, name)],
    [t("balance", { room }), [points(balance), " → ", points(balance + change)]],
  );
}

async function whoIs(text) {
  const meant = await playersMeant(text);
  if (meant.length === 1) return meant[0].player;
  const ids = meant.map(({ player }) => player).join(", ");
  throw new Problem(422, { detail: meant.length ? t("namesakes", { ids }) : t("no_player") });
}

function confirmGrant({ room, account, text, given }) {
  // Made once, so that pressing again after a lost answer pays once.
  const id = crypto.getRandomValues(new Uint32Array(2)).reduce((made, part) => made + part.toString(36), "");
  confirm({
    title: t("give"),
    fields: [
      moving(account, room, given),
      h("p.written", text),
      !account.known && h("p.notice.warn", t("stranger", { room })),
      given >= HUGE && h("p.notice.warn", t("huge")),
    ],
    verb: t("give_verb", { points: number(given) }),
    act: () => post(path`/v1/rooms/${room}/grants`, { id, player: account.player, points: given, text }),
    done: refresh,
  });
}

export function offerGrant({ room, player }) {
  const box = (name, value) =>
    h("input", { name, value, required: true, pattern: String.raw`.*\S.*`, maxlength: MAX_ID_LENGTH });
  async function prepare(values) {
    const typed = trimmed(values);
    const account = await accountIn(typed.room, await whoIs(typed.player));
    return { ...typed, account, given: Number(typed.points) };
  }
  confirm({
    title: t("give"),
    fields: [
      field(shared("player"), box("player", player), t("id_or_name")),
      h(
        "div.fields",
        field(shared("room"), box("room", room)),
        field(shared("points"), h("input", { type: "number", name: "points", min: 1, max: 1e15, required: true })),
      ),
      field(t("reason"), box("text"), t("reason_hint")),
    ],
    verb: t("go_on"),
    act: prepare,
    done: confirmGrant,
  });
}

export async function offerReversal({ room, id, player, points: given }) {
  confirm({
    title: t("reverse_title"),
    fields: [moving(await accountIn(room, player), room, -given), field(t("reason"), h("input", { name: "text" }))],
    verb: t("reverse_verb", { points: number(given) }),
    look: "danger",
    act: ({ text }) => post(path`/v1/rooms/${room}/grants/${id}/reverse`, { text: text.trim() || undefined }),
    done: refresh,
  });
}
