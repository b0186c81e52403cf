// Follows a match as it is played, by short polls from a cursor. A poll holds nothing open on the server,
// and after a lost connection the next one goes on from the same cursor.
const QUICKEST_MS = 700;
const SLOWEST_MS = 5000;
const SLOWING = 1.25;

export class Following {
  #run = null;
  /** "off", "live", "held_up" (behind a gap) or "reconnecting". */
  state = "off";

  constructor(replay, signal) {
    this.replay = replay;
    replay.addEventListener("steered", () => this.stop());
    signal.addEventListener("abort", () => this.stop());
  }

  toggle() {
    if (this.#run) return this.stop();
    this.replay.tell("steered");
    this.#follow((this.#run = {}));
  }

  stop() {
    if (!this.#run) return;
    this.#run = null;
    this.#become("off");
  }

  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.replay.tell("following");
  }

  async #follow(run) {
    const { replay } = this;
    let pause = QUICKEST_MS;
    this.#become("live");
    while (run === this.#run) {
      try {
        if (replay.frame.seq < replay.lastSeq) await replay.open(replay.lastSeq);
        const moved = !document.hidden && (await replay.catchUp());
        pause = moved ? QUICKEST_MS : Math.min(pause * SLOWING, SLOWEST_MS);
        if (run !== this.#run) return;
        // Only after a quiet poll, since the server's `settled` comes just after the end.
        if (!moved && !document.hidden && replay.isOver && !replay.deal.missing_seq) return this.stop();
        this.#become(replay.deal.missing_seq ? "held_up" : "live");
        if (moved && !replay.deal.last) continue;
      } catch (error) {
        if (run !== this.#run) return;
        if (!(error.status === 0 || error.status === 429 || error.status >= 500)) {
          this.stop();
          return replay.tell("trouble", { error, retry: () => this.toggle() });
        }
        pause = Math.min(pause * 2, SLOWEST_MS);
        this.#become("reconnecting");
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
