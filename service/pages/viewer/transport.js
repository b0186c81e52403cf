// The controls under the table: steps, jumps, the slider, autoplay, and whose view it is.
import { iconButton, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { SPEEDS } from "./autoplay.js";
import { seatChoices } from "./seats.js";
import { t } from "./words.js";

// It is never `disabled`, which would drop the keyboard's focus at either end.
function jump(replay, name, label, target) {
  const button = iconButton(name, label, () => replay.inTurn(() => replay.go(target())));
  replay.watch("move", () => button.setAttribute("aria-disabled", target() === undefined));
  return button;
}

function playButton(replay, autoplay) {
  const button = h("button.primary.icon-button.play", { type: "button", onclick: () => autoplay.toggle() });
  replay.watch("pace", () => {
    const does = autoplay.playing ? "pause" : "play";
    button.ariaLabel = button.title = t(does);
    fill(button, icon(does));
  });
  return button;
}

function slider(replay) {
  const oninput = () => replay.go(input.valueAsNumber);
  const input = h("input", { type: "range", "aria-label": t("slider"), oninput });
  const marks = h("div.slider-marks");
  replay.watch("deal", () => {
    const { seq, through, frames } = replay.deal;
    Object.assign(input, { min: seq, max: through });
    const mark = (frame) =>
      h("span", {
        class: frame.finding ? "found" : "noted",
        style: { "--at": (frame.seq - seq) / (through - seq || 1) },
      });
    fill(marks, frames.filter((frame) => frame.finding || frame.event.type === "noted").map(mark));
  });
  replay.watch("move", () => {
    input.value = replay.frame.seq;
    input.ariaValueText = t("position", { place: replay.place + 1, count: replay.deal.frames.length });
  });
  return h("div.slider", marks, input);
}

function speedChoice(replay, autoplay) {
  const onchange = () => autoplay.setSpeed(Number(choice.value));
  const choice = select(
    SPEEDS.map((speed) => [speed, `${speed}×`]),
    { "aria-label": t("speed"), title: t("speed"), onchange },
  );
  replay.watch("pace", () => (choice.value = autoplay.speed));
  return choice;
}

function viewChoice(replay) {
  const onchange = () => replay.sit(Number(seat.value));
  const seat = select(seatChoices(replay), { class: "seat-choice", "aria-label": t("seat_choice"), onchange });
  const allOpen = h("input", { type: "checkbox", onchange: () => replay.sit(replay.seat, allOpen.checked) });
  replay.watch("move", () => {
    seat.value = replay.seat;
    allOpen.disabled = replay.deal.sight === "spectator";
    allOpen.checked = replay.allOpen && !allOpen.disabled;
  });
  return [seat, h("label.check", allOpen, t("all_open"))];
}

function steps(replay, autoplay) {
  return h(
    "div.steps",
    jump(replay, "back_end", t("previous_deal"), () => replay.nearDeal(-1)),
    jump(replay, "back_twice", replay.game.words("previous_trick"), () => replay.nearTrick(-1)),
    jump(replay, "back", t("previous_move"), () => replay.nearMove(-1)),
    playButton(replay, autoplay),
    jump(replay, "forward", t("next_move"), () => replay.nearMove(1)),
    jump(replay, "forward_twice", replay.game.words("next_trick"), () => replay.nearTrick(1)),
    jump(replay, "forward_end", t("next_deal"), () => replay.nearDeal(1)),
  );
}

export function transport(replay, autoplay) {
  return h(
    "div.transport",
    { role: "group", "aria-label": t("controls") },
    h("div.steering", slider(replay), steps(replay, autoplay)),
    h("div.view-choices", speedChoice(replay, autoplay), viewChoice(replay)),
  );
}
