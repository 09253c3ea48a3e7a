export const RESEND_MILLIS = 1000;
export const TIMEOUT_MILLIS = 10_000;
/** A longer `retryAfterMillis` is taken as this. */
const MAX_RETRY_AFTER_MILLIS = 60_000;

/** Returns milliseconds on a clock that nobody can set. It may stand still while the device sleeps. */
export function elapsed() {
  return performance.now();
}

/**
 * Returns a wait that doubles with each attempt up to 10 s, less up to half at random, so that clients spread out.
 *
 * @param {number} attempt Counted from 0.
 */
export function backoff(attempt) {
  return (Math.min(TIMEOUT_MILLIS, 250 * 2 ** attempt) * (1 + Math.random())) / 2;
}

/**
 * Returns at least what the server asked for, and up to a quarter more at random.
 *
 * @param {unknown} retryAfterMillis
 */
export function askedWait(retryAfterMillis) {
  if (typeof retryAfterMillis !== 'number' || retryAfterMillis < 0) return 0;
  return Math.min(retryAfterMillis, MAX_RETRY_AFTER_MILLIS) * (1 + Math.random() / 4);
}

/**
 * Returns how long to wait for an answer before sending again. The first five waits stay under a second, because a
 * repeat is what starts the takeover of a dead actor once its lease has lapsed.
 *
 * @param {number} repeats How many have gone unanswered.
 */
export function resendWait(repeats) {
  return RESEND_MILLIS * 2 ** Math.min(Math.max(repeats - 4, 0), 3) * (1 - Math.random() / 4);
}

/** A timeout that replaces the one before it. */
export class Timer {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #handle;
  #dueAt = 0;
  #action = () => {};

  get isSet() {
    return this.#handle !== undefined;
  }

  /**
   * @param {number} millis
   * @param {() => void} action
   */
  set(millis, action) {
    this.clear();
    this.#dueAt = elapsed() + millis;
    this.#action = action;
    this.#handle = setTimeout(() => {
      this.#handle = undefined;
      action();
    }, millis);
  }

  /** @param {number} millis The least time that a timeout which is set has left. */
  postpone(millis) {
    if (this.isSet && elapsed() + millis > this.#dueAt) this.set(millis, this.#action);
  }

  clear() {
    clearTimeout(this.#handle);
    this.#handle = undefined;
  }
}
