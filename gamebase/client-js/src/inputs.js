import { GamebaseError } from './error.js';
import { RESEND_MILLIS, Timer } from './timer.js';
import { BATCH, frames } from './wire.js';

/** @import { Deferred } from './deferred.js' */
/** @import { Link } from './link.js' */

const MAX_PENDING_INPUTS = 256;

/** The inputs that the room has not confirmed. The first has the number after the last confirmed one. */
export class Inputs {
  /** @type {{text: string, outcome: Deferred, addedAt: number, dueAt: number}[]} */
  #pending = [];
  #acked = 0;
  /** Whether a number may have been used on the current seat. */
  #numbered = false;
  #active = false;
  #pausedUntil = 0;
  #timer = new Timer();
  #link;
  #confirmed;

  /**
   * @param {Link} link
   * @param {(millis: number) => void} confirmed
   */
  constructor(link, confirmed) {
    this.#link = link;
    this.#confirmed = confirmed;
  }

  get size() {
    return this.#pending.length;
  }

  /**
   * @param {string} text
   * @param {Deferred} outcome
   */
  add(text, outcome) {
    if (this.size >= MAX_PENDING_INPUTS) {
      throw new GamebaseError('TOO_MANY_PENDING', `${MAX_PENDING_INPUTS} inputs are waiting for the room already`);
    }
    this.#pending.push({ text, outcome, addedAt: performance.now(), dueAt: 0 });
    this.#pump();
  }

  /** @param {number} acked What the room says that it has applied. */
  resume(acked) {
    if (this.#numbered && (acked < this.#acked || acked > this.#acked + this.size)) {
      this.abandon(new GamebaseError('SEAT_LOST', 'Another client has used the seat'));
    }
    if (!this.#numbered) this.#acked = acked;
    this.#numbered = true;
    this.#active = true;
    this.acknowledge(acked);
  }

  suspend() {
    this.#active = false;
    this.#timer.clear();
    for (const input of this.#pending) input.dueAt = 0;
  }

  /** @param {GamebaseError} error */
  abandon(error) {
    this.suspend();
    this.#numbered = false;
    this.#pausedUntil = 0;
    for (const input of this.#pending.splice(0)) input.outcome.reject(error);
  }

  /** @param {number} inputSeq */
  acknowledge(inputSeq) {
    const done = this.#numbered ? this.#pending.splice(0, inputSeq - this.#acked) : [];
    this.#acked += done.length;
    for (const input of done) input.outcome.resolve(undefined);
    this.#pump();
    for (const input of done) this.#confirmed(performance.now() - input.addedAt);
  }

  /**
   * The input stays until its ack: only that shows that the room has counted its number.
   *
   * @param {number} inputSeq
   * @param {GamebaseError} error
   */
  refuse(inputSeq, error) {
    this.#pending[inputSeq - this.#acked - 1]?.outcome.reject(error);
  }

  /**
   * Holds back later inputs too. They could not be applied first, and would use up the allowance.
   *
   * @param {number} inputSeq
   * @param {number} millis
   */
  retry(inputSeq, millis) {
    const input = this.#pending[inputSeq - this.#acked - 1];
    if (!input) return;
    this.#pausedUntil = input.dueAt = Date.now() + Math.min(millis, 60_000);
    this.#pump();
  }

  #pump() {
    if (!this.#active || this.size === 0) return this.#timer.clear();
    const now = Date.now();
    if (now < this.#pausedUntil) return this.#timer.set(this.#pausedUntil - now, () => this.#pump());
    /** @type {string[]} */
    const due = [];
    let next = Infinity;
    this.#pending.forEach((input, index) => {
      if (input.dueAt === 0 || (index < BATCH && input.dueAt <= now)) {
        input.dueAt = now + RESEND_MILLIS;
        due.push(`${input.text.slice(0, -1)},"inputSeq":${this.#acked + index + 1}}`);
      }
      if (index < BATCH) next = Math.min(next, input.dueAt);
    });
    this.#timer.set(next - now, () => this.#pump());
    for (const frame of frames(due)) this.#link.send(frame);
  }
}
