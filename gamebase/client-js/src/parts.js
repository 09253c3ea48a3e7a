import { parse } from './wire.js';

const MAX_MESSAGE_BYTES = 512 * 1024;
const MAX_PARTIAL_MESSAGES = 4;

/** Puts together messages that came in parts. */
export class Parts {
  /** @type {Map<unknown, {slices: Map<number, string>, bytes: number}>} */
  #partial = new Map();

  /**
   * @param {{id: unknown, index: number, count: number, data: string}} part
   * @returns {any} The message, once this was its last missing part, or an error in place of one that is too large.
   */
  add(part) {
    if (!Number.isInteger(part?.index) || !(part.index >= 0 && part.index < part.count && part.count <= 1024)) return;
    const entry = this.#partial.get(part.id) ?? { slices: new Map(), bytes: 0 };
    this.#partial.delete(part.id);
    if (!entry.slices.has(part.index)) {
      try {
        const slice = atob(part.data);
        entry.slices.set(part.index, slice);
        entry.bytes += slice.length;
      } catch {
        // The message is lost, which the next one shows as a gap.
        return;
      }
    }
    if (entry.bytes > MAX_MESSAGE_BYTES) {
      const message = `A message from the server is over the limit of ${MAX_MESSAGE_BYTES} bytes`;
      return { type: 'error', payload: { code: 'MESSAGE_TOO_LARGE', message, for: '' } };
    }
    if (entry.slices.size < part.count) {
      this.#partial.set(part.id, entry);
      if (this.#partial.size > MAX_PARTIAL_MESSAGES) this.#partial.delete(this.#partial.keys().next().value);
      return;
    }
    const binary = Array.from({ length: part.count }, (_, index) => entry.slices.get(index)).join('');
    return parse(new TextDecoder().decode(Uint8Array.from(binary, (char) => char.charCodeAt(0))));
  }
}
