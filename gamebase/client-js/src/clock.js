/** The server's clock, from the quickest of the last pings: it had the least room for an uneven trip. */
export class Clock {
  offset = 0;
  /** @type {number | null} */
  latency = null;
  /** @type {{trip: number, offset: number}[]} */
  #samples = [];

  /** @param {{t: number, time: number}} pong */
  sample({ t, time }) {
    const trip = Date.now() - t;
    if (!(trip >= 0) || typeof time !== 'number') return false;
    this.latency = trip;
    this.#samples = [{ trip, offset: Math.round(time - t - trip / 2) }, ...this.#samples.slice(0, 7)];
    this.offset = this.#samples.reduce((best, sample) => (sample.trip < best.trip ? sample : best)).offset;
    return true;
  }
}
