// Plays the moves one after another, until the end, a finding, or the reader's own step.
export const SPEEDS = [0.5, 1, 2, 4, 8];
const MOVE_MS = 900;
// A result takes longer to read than a move.
const RESULT_MOVES = 3;

export class Autoplay {
  #timer = null;
  playing = false;
  speed = 1;

  constructor(replay, signal) {
    this.replay = replay;
    replay.addEventListener("steered", () => this.stop());
    signal.addEventListener("abort", () => this.stop());
  }

  toggle() {
    if (this.playing) return this.stop();
    this.replay.tell("steered");
    this.playing = true;
    this.replay.tell("pace");
    this.#advance();
  }

  stop() {
    clearTimeout(this.#timer);
    this.playing = false;
    this.replay.tell("pace");
  }

  setSpeed(speed) {
    this.speed = speed;
    this.replay.tell("pace");
  }

  shiftSpeed(direction) {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed);
  }

  async #advance() {
    const { replay } = this;
    const seq = replay.nearMove(1);
    if (seq === undefined) return this.stop();
    try {
      await replay.open(seq);
    } catch (error) {
      this.stop();
      return replay.tell("trouble", { error, retry: () => this.toggle() });
    }
    if (replay.frame.finding) return this.stop();
    const moves = replay.settlement?.seq === seq ? RESULT_MOVES : 1;
    clearTimeout(this.#timer);
    if (this.playing) this.#timer = setTimeout(() => this.#advance(), (moves * MOVE_MS) / this.speed);
  }
}
