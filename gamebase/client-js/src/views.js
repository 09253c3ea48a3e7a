import { applyDelta, copyJson, isEmptyDelta } from './delta.js';

/** @import { Message } from './types.js' */

/** Turns deltas back into whole views. It keeps a copy of its own, since a game may change the view that it is given. */
export class Views {
  /** @type {any} */
  #held;
  /** @type {number | undefined} */
  #heldSeq;

  forget() {
    this.#held = this.#heldSeq = undefined;
  }

  /** @param {Message} message A whole view. */
  keep({ payload = null, seq }) {
    this.#held = copyJson(payload);
    this.#heldSeq = seq;
  }

  /**
   * Returns the `view` message that a delta stands for, or null if the delta is damaged or its base is not held.
   *
   * @param {Message & {baseSeq?: number}} message
   * @returns {{whole: Message, changed: boolean} | null}
   */
  expand({ baseSeq, ...message }) {
    const hasBase = this.#heldSeq !== undefined && this.#heldSeq === (baseSeq ?? message.prevSeq);
    const payload = hasBase ? applyDelta(this.#held, message.payload) : undefined;
    if (payload === undefined) {
      this.forget();
      return null;
    }
    const whole = { ...message, type: 'view', payload };
    this.keep(whole);
    return { whole, changed: !isEmptyDelta(message.payload) };
  }
}
