export const RESEND_MILLIS = 1000;
export const TIMEOUT_MILLIS = 10_000;

/** A timeout that replaces the one before it. */
export class Timer {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #handle;

  get isSet() {
    return this.#handle !== undefined;
  }

  /**
   * @param {number} millis
   * @param {() => void} action
   */
  set(millis, action) {
    this.clear();
    this.#handle = setTimeout(() => {
      this.#handle = undefined;
      action();
    }, millis);
  }

  clear() {
    clearTimeout(this.#handle);
    this.#handle = undefined;
  }
}
