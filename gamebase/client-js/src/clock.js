import { elapsed } from './timer.js';

const CLOCK_SAMPLES = 8;

/** The server's clock, from the quickest of the last pings: it had the least room for an uneven trip. */
export class Clock {
  /** @type {number | null} */
  latency = null;
  /** @type {number | null} How far the server's clock is ahead of `elapsed`. */
  #offset = null;
  /** @type {{trip: number, offset: number}[]} */
  #samples = [];

  /** Returns the server's time, or the device's own before the first pong. */
  now() {
    return this.#offset === null ? Date.now() : Math.round(elapsed() + this.#offset);
  }

  /** @param {{t: number, time: number}} pong */
  sample({ t, time }) {
    const trip = Math.round(elapsed()) - t;
    if (!(trip >= 0) || typeof time !== 'number') return false;
    this.latency = trip;
    const offset = time - t - trip / 2;
    // A sample is wrong by half its trip at most. One that this contradicts is from before the device slept.
    const agreeing = this.#samples.filter((old) => Math.abs(old.offset - offset) <= (old.trip + trip) / 2 + 2);
    this.#samples = [{ trip, offset }, ...agreeing].slice(0, CLOCK_SAMPLES);
    this.#offset = this.#samples.reduce((best, sample) => (sample.trip < best.trip ? sample : best)).offset;
    return true;
  }
}
