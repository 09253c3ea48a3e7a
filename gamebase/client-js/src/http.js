import { GamebaseError } from './error.js';
import { TIMEOUT_MILLIS } from './timer.js';

/**
 * Gets a guest's identity.
 *
 * @param {string} httpUrl The HTTP API's base URL.
 * @param {string} name
 * @returns {Promise<{token: string, memberId: string}>}
 */
export async function guest(httpUrl, name) {
  const response = await fetch(`${httpUrl.replace(/\/+$/, '')}/guest`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name }),
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || typeof body?.token !== 'string') {
    throw new GamebaseError(body?.code ?? `HTTP_${response.status}`, body?.message ?? 'POST /guest gave no token');
  }
  return body;
}
