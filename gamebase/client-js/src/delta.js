// Applies a view's delta, in the format that docs/protocol.md specifies.

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const CHECK_CHARS = 4;
const [KEEP, ADD, ADD_FRACTION, SET, OPEN, OPS] = [0, 1, 2, 3, 4, 6];
/** Parsed, because `**` need not be exact. */
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, scale) => Number(`1e${scale}`));
const MAX_NUMBER_DIGITS = 11;
/** No view of 512 KB holds more values, or nests deeper. */
const MAX_VIEW_VALUES = 2 ** 18;
const MAX_VIEW_DEPTH = 1000;

/**
 * A place in the new view. Once it is opened, its value is made from its children.
 *
 * @typedef {{name: string, value: any, children: Cell[] | null}} Cell
 */

/**
 * Returns the new view, which shares no object with the base, or undefined if the delta is damaged.
 *
 * @param {any} base
 * @param {unknown} delta
 */
export function applyDelta(base, delta) {
  try {
    return typeof delta === 'string' ? new DeltaReader(delta).applyTo(base) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * Returns whether the delta says that nothing has changed.
 *
 * @param {string} delta
 */
export function isEmptyDelta(delta) {
  return delta.length === CHECK_CHARS + 1;
}

/**
 * Copies a JSON value, several times faster than `structuredClone`.
 *
 * @param {any} value
 */
export function copyJson(value) {
  return copyWithin(value, -Infinity, { values: Infinity });
}

class DeltaReader {
  #numbers;
  #at = CHECK_CHARS;
  /** @type {any[]} */
  #literals = [];
  #nextLiteral = 0;
  /** A delta can touch each value of the old view and of the new one. */
  #cellsLeft = 4 * MAX_VIEW_VALUES;

  /** @param {string} delta */
  constructor(delta) {
    let hash = 0;
    for (let i = CHECK_CHARS; i < delta.length; i++) hash = (Math.imul(hash, 31) + delta.charCodeAt(i)) | 0;
    for (let i = 0; i < CHECK_CHARS; i++) requireIntact(delta[i] === DIGITS[(hash >> (6 * i)) & 63]);
    const comma = delta.indexOf(',');
    this.#numbers = comma < 0 ? delta : delta.slice(0, comma);
    if (comma >= 0) {
      const list = delta.slice(comma + 1).replace(/['"]/g, (quote) => (quote === '"' ? "'" : '"'));
      this.#literals = JSON.parse(`[${list}]`);
    }
  }

  /** @param {any} base */
  applyTo(base) {
    const root = newCell('', base);
    for (let cells = [root]; cells.length > 0;) cells = cellsByPlace(this.#readLevel(cells));
    requireIntact(this.#at === this.#numbers.length && this.#nextLiteral === this.#literals.length);
    return buildCell(root, 0, { values: MAX_VIEW_VALUES });
  }

  /**
   * Applies one level's runs, and returns the children of each cell that they opened.
   *
   * @param {Cell[]} cells
   */
  #readLevel(cells) {
    /** @type {Cell[][]} */
    const opened = [];
    let from = 0;
    for (let head; (head = this.#unsigned()) !== 0;) {
      const op = head % OPS;
      const to = from + (head - op) / OPS;
      const unit = POWERS_OF_TEN[op === ADD_FRACTION ? this.#unsigned() : 0];
      requireIntact(to <= cells.length && unit !== undefined);
      for (const cell of op === KEEP ? [] : cells.slice(from, to)) {
        if (op === ADD || op === ADD_FRACTION) {
          requireIntact(typeof cell.value === 'number');
          cell.value = (Math.round(cell.value * unit) + this.#signed()) / unit;
        } else if (op === SET) {
          cell.value = this.#literal();
        } else {
          opened.push(this.#open(cell, op === OPEN));
        }
      }
      from = to;
    }
    return opened;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} sameLayout
   */
  #open(cell, sameLayout) {
    requireIntact(typeof cell.value === 'object' && cell.value !== null);
    const old = Array.isArray(cell.value)
      ? cell.value.map((element) => newCell('', element))
      : Object.keys(cell.value).map((name) => newCell(name, cell.value[name]));
    this.#cellsLeft -= old.length;
    cell.children = sameLayout ? old : this.#readLayout(old);
    requireIntact(cell.children.length > 0 && this.#cellsLeft >= 0);
    return cell.children;
  }

  /** @param {Cell[]} old */
  #readLayout(old) {
    const children = [];
    let next = 0;
    for (let head; (head = this.#unsigned()) !== 0;) {
      const from = next + this.#signed();
      next = from + Math.floor(head / 2);
      this.#cellsLeft -= next - from;
      requireIntact(from >= 0 && next <= old.length && this.#cellsLeft >= 0);
      for (const source of old.slice(from, next)) {
        const name = head % 2 === 0 ? source.name : this.#literal();
        requireIntact(typeof name === 'string');
        children.push(newCell(name, source.value));
      }
    }
    return children;
  }

  #literal() {
    requireIntact(this.#nextLiteral < this.#literals.length);
    return this.#literals[this.#nextLiteral++];
  }

  #signed() {
    const value = this.#unsigned();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  #unsigned() {
    let value = 0;
    for (let count = 0, weight = 1; ; count++, weight *= 32) {
      const digit = this.#at < this.#numbers.length ? DIGITS.indexOf(this.#numbers[this.#at++]) : -1;
      requireIntact(digit >= 0 && count < MAX_NUMBER_DIGITS);
      value += (digit & 31) * weight;
      if (digit < 32) return value;
    }
  }
}

/** @param {boolean} condition */
function requireIntact(condition) {
  if (!condition) throw new SyntaxError('The delta is damaged');
}

/**
 * @param {string} name
 * @param {any} value
 * @returns {Cell}
 */
function newCell(name, value) {
  return { name, value, children: null };
}

/**
 * Lists all first children, then all second ones, and so on.
 *
 * @param {Cell[][]} families
 */
function cellsByPlace(families) {
  const cells = [];
  for (let place = 0; families.length > 0; place++) {
    for (const children of families) cells.push(children[place]);
    families = families.filter((children) => children.length > place + 1);
  }
  return cells;
}

/**
 * @param {Cell} cell
 * @param {number} depth
 * @param {{values: number}} budget
 * @returns {any}
 */
function buildCell({ value, children }, depth, budget) {
  if (!children) return copyWithin(value, depth, budget);
  requireIntact(--budget.values >= 0 && depth <= MAX_VIEW_DEPTH);
  if (Array.isArray(value)) return children.map((child) => buildCell(child, depth + 1, budget));
  return Object.fromEntries(children.map((child) => [child.name, buildCell(child, depth + 1, budget)]));
}

/**
 * @param {any} value
 * @param {number} depth
 * @param {{values: number}} budget
 * @returns {any}
 */
function copyWithin(value, depth, budget) {
  requireIntact(--budget.values >= 0 && depth <= MAX_VIEW_DEPTH);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((element) => copyWithin(element, depth + 1, budget));
  // Spreading makes every name the copy's own, so that assigning to `__proto__` sets no prototype.
  const copy = { ...value };
  for (const name of Object.keys(copy)) copy[name] = copyWithin(copy[name], depth + 1, budget);
  return copy;
}
