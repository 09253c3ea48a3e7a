import { GamebaseError } from './error.js';
import { TIMEOUT_MILLIS } from './timer.js';

/** @import { AnyGame, GameTypes, Guest, Leaderboard, Profile } from './types.js' */

/**
 * Gets a guest's identity. Keep its `refreshToken` to be the same member next time.
 *
 * @param {string} httpUrl The HTTP API's base URL.
 * @param {string} name
 * @returns {Promise<Guest>}
 */
export function guest(httpUrl, name) {
  return callHttp(httpUrl, '/guest', null, 'token', { name });
}

/**
 * Gets new tokens for the same guest.
 *
 * @param {string} httpUrl
 * @param {string} token The guest's refresh token, or its token if that has not expired.
 * @returns {Promise<Guest>}
 */
export function refreshGuest(httpUrl, token) {
  return callHttp(httpUrl, '/guest/refresh', token, 'token', {});
}

/**
 * Takes a guest's progress to an account. A game in which the account has progress already is listed in `kept`.
 *
 * @param {string} httpUrl
 * @param {string} token The account's token.
 * @param {string} guestToken The guest's token or refresh token.
 * @returns {Promise<{memberId: string, moved: string[], kept: string[]}>}
 */
export function linkGuest(httpUrl, token, guestToken) {
  return callHttp(httpUrl, '/members/link', token, 'moved', { guestToken });
}

/**
 * Reads the member's own profile. The client's `profile` event brings it again after each change.
 *
 * @template {GameTypes} [G=AnyGame]
 * @param {string} httpUrl
 * @param {string} token
 * @param {string} memberId
 * @param {string} game
 * @returns {Promise<Profile<G>>}
 */
export function getProfile(httpUrl, token, memberId, game) {
  const path = `/members/-/profiles/${encodeURIComponent(game)}?memberId=${encodeURIComponent(memberId)}`;
  return callHttp(httpUrl, path, token, 'version');
}

/**
 * Reads a page of a leaderboard, best first.
 *
 * @param {string} httpUrl
 * @param {string} token
 * @param {string} game
 * @param {{limit?: number, cursor?: string | null, around?: string, season?: string}} [page] `around` is a member id.
 * @returns {Promise<Leaderboard>}
 */
export function getLeaderboard(httpUrl, token, game, page = {}) {
  const query = Object.entries(page).map(([name, value]) => `${name}=${encodeURIComponent(value ?? '')}`);
  return callHttp(httpUrl, `/leaderboards/${encodeURIComponent(game)}?${query.join('&')}`, token, 'entries');
}

/**
 * @param {string} httpUrl
 * @param {string} path
 * @param {string | null} token
 * @param {string} field A field that the answer must have, which tells it from another server's page.
 * @param {object} [posted] The body of a POST. Without one the request is a GET.
 * @returns {Promise<any>}
 */
async function callHttp(httpUrl, path, token, field, posted) {
  const method = posted ? 'POST' : 'GET';
  const response = await fetch(httpUrl.replace(/\/+$/, '') + path, {
    method,
    headers: {
      ...(posted && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: posted ? JSON.stringify(posted) : null,
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || body?.[field] === undefined) {
    const problem = `${method} ${path} gave no ${field}`;
    throw new GamebaseError(body?.code ?? `HTTP_${response.status}`, body?.message ?? problem);
  }
  return body;
}
