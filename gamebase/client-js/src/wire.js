import { GamebaseError } from './error.js';

/** @import { Input } from './types.js' */

const MAX_FRAME_BYTES = 32 * 1024;
const MAX_DEPTH = 32;
/** Small enough to pass the server's rate limit in one piece. */
export const BATCH = 32;

/** @param {string} text */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {string} text */
function byteLength(text) {
  return new TextEncoder().encode(text).length;
}

/** @param {Input} message */
export function encode(message) {
  if (typeof message?.type !== 'string' || message.type === '' || 'inputSeq' in message) {
    throw new GamebaseError('INVALID_PAYLOAD', 'A message needs a type, and may not have an inputSeq');
  }
  if (message.type.startsWith('sys.')) throw new GamebaseError('RESERVED_TYPE', 'The client sends sys.* by itself');
  let text;
  try {
    text = JSON.stringify({ ...message });
  } catch (error) {
    throw new GamebaseError('INVALID_PAYLOAD', `The message cannot be written as JSON: ${error}`);
  }
  // What is checked is what was written, which a toJSON method may have changed.
  const written = parse(text);
  if (written?.type !== message.type || isDeeperThan(written, MAX_DEPTH)) {
    throw new GamebaseError('INVALID_PAYLOAD', `A message must be an object that nests at most ${MAX_DEPTH} deep`);
  }
  const bytes = byteLength(text);
  // The margin is for the fields that the client adds.
  if (bytes > MAX_FRAME_BYTES - 64) {
    throw new GamebaseError(
      'MESSAGE_TOO_LARGE',
      `The message has ${bytes} bytes; the limit is ${MAX_FRAME_BYTES - 64}`,
    );
  }
  return text;
}

/**
 * @param {unknown} value
 * @param {number} depth
 * @returns {boolean}
 */
function isDeeperThan(value, depth) {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(child, depth - 1));
}

/**
 * Joins messages into as few frames as the limits allow.
 *
 * @param {string[]} texts
 */
export function frames(texts) {
  /** @type {string[][]} */
  const batches = [];
  let bytes = Infinity;
  for (const text of texts) {
    const size = byteLength(text) + 1;
    if (bytes + size >= MAX_FRAME_BYTES || batches[batches.length - 1].length === BATCH) {
      batches.push([]);
      bytes = 1;
    }
    batches[batches.length - 1].push(text);
    bytes += size;
  }
  return batches.map((batch) => (batch.length === 1 ? batch[0] : `[${batch.join(',')}]`));
}
