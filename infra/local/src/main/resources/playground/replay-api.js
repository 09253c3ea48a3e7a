// The routes that open a replay and seek in it.

/** @typedef {{memberId: string, name: string, observer?: boolean, bot?: boolean}} Viewer */
/** @typedef {{line: number, step: number, millis: number, call: {callback: string, memberId?: string}, failure: {exception: string, message?: string}, stack: string[]}} Problem */
/** @typedef {{id: string, game: string, gameId: string, startedAt: number, lastStep: number, firstMillis: number, lastMillis: number, confirmed: boolean, finding: string, members: Viewer[], problems: Problem[]}} Replay */
/** @typedef {{number: number, millis: number, line: number, description: string, event?: {fields?: unknown}}} Step */
/** @typedef {{step: Step, state: unknown, changes: {path: string, from: string, to: string}[], view: unknown, viewFailure?: string}} Moment */

const PIECE_BYTES = 4 << 20;

/**
 * @param {string} gameId
 * @returns {Promise<Replay>}
 */
export function openMatch(gameId) {
  return call(`?${new URLSearchParams({ gameId })}`, '');
}

/**
 * @param {File} file
 * @returns {Promise<Replay>}
 */
export async function openFile(file) {
  for (let offset = 0; ; offset += PIECE_BYTES) {
    const answer = await call(`?size=${file.size}&offset=${offset}`, file.slice(offset, offset + PIECE_BYTES));
    if (offset + PIECE_BYTES >= file.size) return answer;
  }
}

/**
 * @param {Replay} replay
 * @param {{step: number} | {millis: number}} place
 * @param {string} member whose view is wanted
 * @returns {Promise<Moment>}
 */
export function seek(replay, place, member) {
  const where = 'step' in place ? `step=${place.step}` : `millis=${Math.round(place.millis)}`;
  return call(`/${replay.id}?${where}&${new URLSearchParams({ member })}`);
}

/**
 * @param {string} path
 * @param {Blob | string} [body]
 */
async function call(path, body) {
  const response = await fetch(`/_dev/replays${path}`, body === undefined ? {} : { method: 'POST', body });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.message ?? `The server answered ${response.status}`);
  return answer;
}
