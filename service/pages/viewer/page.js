// The replay viewer: a match's page, and a share link's. The address holds `seq`, `seat`, `hands` and `live`.
import { replaceQuery } from "../shell/address.js";
import { fill, h, stylesheet } from "../shell/dom.js";
import { empty, failure } from "../shell/states.js";
import { Autoplay } from "./autoplay.js";
import { explanation } from "./explanation.js";
import { Following } from "./following.js";
import { heading, sittingLinks } from "./heading.js";
import { listenForKeys } from "./keyboard.js";
import { moveList } from "./move_list.js";
import { pointsPanel } from "./points.js";
import { Replay } from "./replay.js";
import { sourceFor } from "./source.js";
import { transport } from "./transport.js";
import { t } from "./words.js";

// Safari refuses more than 100 changes of address in 10 seconds, which a dragged slider would make.
const ADDRESS_MS = 120;

const styles = (...names) => Promise.all(names.map((name) => stylesheet(new URL(name, import.meta.url))));

function placeOf({ frame, seat, allOpen }) {
  return { seq: frame.seq, seat: allOpen && !seat ? null : seat, hands: allOpen && seat ? "all" : null };
}

function keepAddress({ replay, following }, signal) {
  let state = "idle";
  let written = location.hash;
  function write() {
    if (state !== "idle") return void (state = "due");
    // An address that has just been changed to another page's is not ours to write over.
    if (signal.aborted || location.hash !== written) return;
    replaceQuery({ ...placeOf(replay), live: following.state === "off" ? null : 1 });
    written = location.hash;
    state = "resting";
    setTimeout(() => {
      const due = state === "due";
      state = "idle";
      if (due) write();
    }, ADDRESS_MS);
  }
  replay.addEventListener("move", write);
  replay.addEventListener("following", write);
}

function felt(replay) {
  const element = h(`section.felt.${replay.outline.game}`, { "aria-label": t("table") });
  replay.watch("move", () => {
    const focused = element.contains(document.activeElement) && document.activeElement.dataset.seat;
    fill(element, replay.game.drawTable(replay));
    if (focused) element.querySelector(`[data-seat="${focused}"]`).focus({ preventScroll: true });
  });
  return element;
}

/** What to show if a share link has stopped working. Its holder has no key, and must not be asked for one. */
function linkRefusal(source, error) {
  const why = error.document?.link ?? (error.status === 404 && "unknown");
  return source.shared && why && error.status !== 410 && h("div", { role: "alert" }, empty(t(`link_${why}`), t("link_advice")));
}

function notices(replay, missedSeq) {
  const element = h("div.notices");
  const notice = (text) => h("p.notice.warn", text);
  replay.watch("move", () => {
    const { open, sight, missing_seq } = replay.deal;
    fill(
      element,
      missedSeq && notice(t("no_such_move", { seq: missedSeq })),
      replay.outline.items.find(({ seq }) => seq === replay.deal.seq)?.after_end && notice(t("after_end_about")),
      open && notice(t(sight === "spectator" ? "spectator" : "look_recorded")),
      missing_seq && notice(t("gap", { seq: missing_seq })),
    );
    missedSeq = null;
  });
  replay.addEventListener("trouble", ({ detail: { error, retry } }) => {
    if (error.name === "AbortError") return;
    fill(element, h("div.panel", linkRefusal(replay.source, error) || failure(error, retry)));
  });
  return element;
}

async function viewer(source, query, signal) {
  const [outline] = await Promise.all([source.outline(), styles("viewer.css", "panels.css", "felt.css")]);
  const [game] = await Promise.all([import(`./${outline.game}/game.js`), styles(`${outline.game}/table.css`)]);
  const seat = /^[0-3]$/.test(query.seat) ? Number(query.seat) : null;
  const replay = new Replay({
    source,
    outline,
    game,
    seat: seat ?? 0,
    allOpen: seat === null || query.hands === "all",
  });
  const asked = /^[1-9]\d*$/.test(query.seq) && Number(query.seq) <= replay.lastSeq ? Number(query.seq) : null;
  await replay.open(asked ?? outline.items[1]?.seq ?? 1);

  const parts = { replay, autoplay: new Autoplay(replay, signal), following: new Following(replay, signal) };
  listenForKeys(parts, signal);
  keepAddress(parts, signal);
  const commentary = h("div.commentary", explanation(replay, parts.autoplay), moveList(replay));
  const stage = h(
    "div.stage",
    heading(parts, () => placeOf(replay)),
    sittingLinks(replay),
    notices(replay, asked === null && query.seq),
    h("div.board", felt(replay), transport(replay, parts.autoplay), commentary),
  );
  if (query.live && !source.shared) parts.following.toggle();
  return h("div.viewer", stage, pointsPanel(replay));
}

export function render({ params, query, signal }) {
  const source = sourceFor(params, signal);
  return viewer(source, query, signal).catch((error) => linkRefusal(source, error) || Promise.reject(error));
}
