/** @import { Message } from './types.js' */

const REMEMBERED_SEATS = 16;

/** Follows the numbers of the messages to the client's seat. */
export class SeatStream {
  /** @type {string | null} */
  seatId = null;
  lastSeq = 0;
  /** @type {string[]} */
  #oldSeats = [];
  #seatTime = 0;
  #lastTime = 0;
  /** @type {number | null} The time of the last pong, if the room's store noted its ping. */
  #heardAt = null;

  /**
   * Says how a message relates to those before it.
   *
   * @param {Message} message
   * @returns {'next' | 'repeat' | 'gap' | 'newSeat' | 'rollback'}
   */
  classify({ type, payload, seq, prevSeq = 0, time = 0 }) {
    // A repeat keeps its time, so a later time shows a room that has forgotten what it sent.
    const later = time > this.#lastTime;
    if (type === 'sys.seat' && payload?.seatId !== this.seatId) {
      return typeof payload?.seatId === 'string' && (later || !this.#oldSeats.includes(payload.seatId))
        ? 'newSeat'
        : 'repeat';
    }
    if (seq === undefined) return 'next';
    // A takeover in a room that the member has left can repeat frames whose seq means nothing to this seat.
    if (time < this.#seatTime) return 'repeat';
    if (seq <= this.lastSeq) return later && this.seatId ? 'rollback' : 'repeat';
    return prevSeq > this.lastSeq ? 'gap' : 'next';
  }

  /** @param {Message} message One that is no repeat. */
  advance({ type, payload, seq, time = 0 }) {
    if (type === 'sys.seat' && payload.seatId !== this.seatId) {
      this.seatId = payload.seatId;
      this.#seatTime = time;
      this.lastSeq = 0;
    }
    if (seq === undefined) return;
    this.lastSeq = seq;
    this.#lastTime = time;
  }

  leave() {
    if (this.seatId) this.#oldSeats = [this.seatId, ...this.#oldSeats].slice(0, REMEMBERED_SEATS);
    this.seatId = this.#heardAt = null;
  }

  /** Each socket's pings are noted apart. */
  socketChanged() {
    this.#heardAt = null;
  }

  /**
   * Returns whether the room's store has forgotten the ping before this one. It may then have forgotten more.
   *
   * @param {{time: number, heardAt?: number}} pong
   */
  forgotPing({ time, heardAt }) {
    const forgot = this.#heardAt !== null && heardAt !== undefined && heardAt < this.#heardAt;
    this.#heardAt = heardAt && this.seatId ? time : null;
    return forgot;
  }
}
