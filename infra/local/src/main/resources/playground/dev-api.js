// The routes that only `gamebase dev` has.

/**
 * @typedef {{name: string, kind: string, required?: boolean, values?: (string | number)[], fields?: Field[],
 *   items?: Omit<Field, 'name'>, cases?: {type: string, fields: Field[]}[]}} Field
 */

/** @typedef {{name: string, messages: {type: string, fields: Field[]}[], settings: Record<string, unknown>, hasBot: boolean}} GameInfo */
/** @typedef {{id: string, actor: 'running' | 'asleep', epoch: number, pid?: number}} RoomInfo */

/** @returns {Promise<GameInfo[]>} */
export async function listGames() {
  return (await call('games')).json();
}

/** @returns {Promise<RoomInfo[]>} */
export async function listRooms() {
  return (await call('rooms')).json();
}

/**
 * @param {string} roomId
 * @returns {Promise<boolean>} whether the room had an actor
 */
export async function killActor(roomId) {
  return (await (await call(`rooms/${encodeURIComponent(roomId)}/kill`, {})).json()).killed;
}

/**
 * @param {string} memberId
 * @param {number} postDelayMillis 0 clears the delay
 */
export function slowPlayer(memberId, postDelayMillis) {
  return call('faults', { memberId, postDelayMillis });
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function call(path, body) {
  const post = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/_dev/${path}`, { ...post, signal: AbortSignal.timeout(10_000) });
  if (!response.ok) {
    const refusal = await response.json().catch(() => null);
    throw new Error(refusal?.message ?? `/_dev/${path} answered ${response.status}`);
  }
  return response;
}
