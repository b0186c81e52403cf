// Where the reader is in a match, and every way to move. The parts of the page listen, and redraw themselves:
// "outline" when the list of deals changes, "deal" when the frames do, and "move" at every step.
export class Replay extends EventTarget {
  #deals = new Map();
  #turn = 0;
  // The reader's steps that wait for a deal to arrive; null while none is on its way.
  #waiting = null;

  constructor({ source, outline, game, seat, allOpen }) {
    super();
    Object.assign(this, { source, outline, game, seat, allOpen, deal: null, place: 0 });
  }

  get frame() {
    return this.deal.frames[this.place];
  }

  get lastSeq() {
    return Math.max(this.outline.items.at(-1).through, this.deal?.through ?? 0);
  }

  get findings() {
    return this.outline.items.flatMap((deal) => deal.findings);
  }

  /** The settlement that the table now stands at, if any. */
  get settlement() {
    return this.deal.settlements.findLast((settlement) => settlement.seq <= this.frame.seq);
  }

  /** Whether the match has ended, and no server is dealing on. */
  get isOver() {
    return this.outline.ended && !this.outline.items.at(-1).open;
  }

  /** A player's display name, else their id; null where a share link hides them. */
  nameAt(seat) {
    return this.outline.names[seat] ?? this.outline.players?.[seat] ?? null;
  }

  /** Calls `draw` now, and at each such event. */
  watch(type, draw) {
    this.addEventListener(type, draw);
    draw();
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #holds(deal, seq) {
    return deal.seq <= seq && seq <= deal.through;
  }

  // A spectator has no seat's view to ask for.
  #seatFor(seq) {
    const barred = !this.outline.sees_open_deals && this.outline.items.some((deal) => deal.open && deal.seq <= seq);
    return this.allOpen || barred ? null : this.seat;
  }

  async #fetch(seq) {
    const seat = this.#seatFor(seq);
    const listed = this.outline.items.findLast((deal) => deal.seq <= seq);
    const key = `${listed.seq} ${seat}`;
    const kept = this.#deals.get(key);
    if (kept && this.#holds(kept, seq)) return kept;
    const deal = await this.source.deal({ seq, seat });
    // The match has gone on since its deals were listed.
    if (deal.through !== listed.through || (!deal.last && listed === this.outline.items.at(-1))) {
      await this.refreshOutline();
      if (this.#seatFor(seq) !== seat) return this.#fetch(seq);
    }
    if (!deal.last && !deal.open) this.#deals.set(key, deal);
    return deal;
  }

  /** Goes to an event, and fails if its deal can't be had. Within the deal on show there is no round trip. */
  async open(seq, { anew = false } = {}) {
    const turn = ++this.#turn;
    if (anew || !this.deal || !this.#holds(this.deal, seq)) {
      const deal = await this.#fetch(seq);
      if (turn !== this.#turn) return;
      this.deal = deal;
      this.place = seq - deal.seq;
      this.tell("deal");
    }
    this.place = seq - this.deal.seq;
    this.tell("move");
  }

  /** The same, for the reader's own moves, which stop whatever was moving by itself. */
  go(seq, options) {
    if (seq === undefined || seq < 1 || seq > this.lastSeq) return;
    if (!options?.anew) this.tell("steered");
    const arrives = options?.anew || !this.#holds(this.deal, seq);
    const opened = this.open(seq, options);
    // A later jump, as by the slider, overtakes the steps that were waiting.
    const steps = (this.#waiting = arrives ? [] : null);
    opened.then(
      () => this.#take(steps, steps),
      (error) => {
        this.#take(steps, []);
        this.tell("trouble", { error, retry: () => this.go(seq, options) });
      },
    );
  }

  #take(waiting, steps) {
    if (!waiting || waiting !== this.#waiting) return;
    this.#waiting = null;
    for (const step of steps) this.inTurn(step);
  }

  /** Takes a step that counts from the present move: now, or once the deal on its way is on show. */
  inTurn(step) {
    if (this.#waiting) this.#waiting.push(step);
    else step();
  }

  sit(seat, allOpen = this.allOpen) {
    const anew = !(allOpen && this.allOpen);
    Object.assign(this, { seat, allOpen });
    if (anew) this.go(this.frame.seq, { anew });
    else this.tell("move");
  }

  // Each of these gives the `seq` one such jump away, in direction 1 or −1; or undefined if there is none.

  nearMove(direction) {
    const seq = this.frame.seq + direction;
    return seq >= 1 && seq <= this.lastSeq ? seq : undefined;
  }

  nearTrick(direction) {
    const { frames, seq, through } = this.deal;
    const starts = frames.filter((frame) => this.game.startsTrick(frame, this.seat)).map((frame) => frame.seq);
    return this.#nearest([seq, ...starts, through], direction) ?? this.nearMove(direction);
  }

  nearDeal(direction) {
    const starts = this.outline.items.filter((deal) => deal.deal > 0).map((deal) => deal.seq);
    return this.#nearest([...starts, this.lastSeq], direction);
  }

  /** Findings go round: after the last comes the first. */
  nearFinding(direction) {
    const seqs = this.findings.map((finding) => finding.seq);
    return this.#nearest(seqs, direction) ?? seqs.at(direction > 0 ? 0 : -1);
  }

  #nearest(seqs, direction) {
    const now = this.frame.seq;
    return direction > 0 ? seqs.find((seq) => seq > now) : seqs.findLast((seq) => seq < now);
  }

  async refreshOutline() {
    this.outline = await this.source.outline();
    // A late payment changes an earlier deal.
    this.#deals.clear();
    this.tell("outline");
  }

  /** Takes whatever was played after the deal on show, and goes to its end. Tells whether there was any. */
  async catchUp() {
    const { deal } = this;
    const turn = this.#turn;
    // The next deal may be an open one, so only a key that may see those asks for a seat.
    const seat = this.outline.sees_open_deals ? this.#seatFor(deal.seq) : null;
    const news = await this.source.deal({ after: deal.through, seat });
    if (!news.frames) {
      if (turn === this.#turn && news.missing_seq !== deal.missing_seq) {
        this.deal = { ...deal, missing_seq: news.missing_seq };
        this.tell("move");
      }
      return false;
    }
    const sameDeal = news.seq === deal.seq;
    if (!sameDeal || !news.open || news.frames.some((frame) => frame.finding || frame.settles)) {
      await this.refreshOutline();
    }
    if (turn !== this.#turn) return true;
    if (sameDeal && news.sight === deal.sight) {
      this.deal = { ...news, frames: [...deal.frames, ...news.frames] };
      this.place = this.deal.frames.length - 1;
      this.tell("deal");
      this.tell("move");
    } else {
      await this.open(news.through, { anew: true });
    }
    return true;
  }
}
