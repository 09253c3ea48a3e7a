// Offers to continue as a player whose tab was closed while it had a seat.

import { button, byId, h, paint } from './dom.js';
import { invitedTo } from './invitation.js';

/** @typedef {import('./session.js').Player & {seenAt: number}} SeatedPlayer */

/** Each player has a key of its own in localStorage, so that tabs never overwrite each other's. */
const PREFIX = 'gamebase.seat.1.';
const KEEP_MILLIS = 60 * 60_000;
const MAX_OFFERS = 4;
/** How long the open tabs get to say who they are. One that answers later still withdraws its offer. */
const ROLL_CALL_MILLIS = 300;

/** @param {import('./session.js').Session} session */
export function mountClosedTabs(session) {
  const tabs = new BroadcastChannel(PREFIX);
  /** @type {Set<string>} */
  const open = new Set();
  let counted = false;

  session.client.on('lobby', () => {
    remember();
    show();
  });
  document.addEventListener('visibilitychange', () => session.client.lobby && remember());
  addEventListener('pagehide', () => tabs.postMessage({ closed: session.memberId }));
  addEventListener('storage', show);
  tabs.addEventListener('message', ({ data }) => {
    if (data.rollCall) tabs.postMessage({ open: session.memberId });
    if (data.open) open.add(data.open);
    if (data.closed) open.delete(data.closed);
    show();
  });
  tabs.postMessage({ rollCall: true, open: session.memberId });
  setTimeout(() => {
    counted = true;
    show();
  }, ROLL_CALL_MILLIS);

  function remember() {
    const { player, memberId } = session;
    if (!player.code) return forgetSeat(memberId);
    tabs.postMessage({ open: memberId });
    localStorage.setItem(PREFIX + memberId, JSON.stringify({ ...player, seenAt: Date.now() }));
  }

  function show() {
    const invited = invitedTo();
    const offers = (counted && !session.client.lobby ? seatedPlayers() : [])
      .filter(({ memberId = '' }) => memberId !== session.memberId && !open.has(memberId))
      .sort((a, b) => Number(b.code === invited) - Number(a.code === invited) || b.seenAt - a.seenAt)
      .slice(0, MAX_OFFERS);
    paint(byId('closed-tabs'), offers, () => offers.map(offer));
  }

  /** @param {SeatedPlayer} player */
  function offer(player) {
    const { name, code, memberId = '' } = player;
    const dismiss = () => {
      forgetSeat(memberId);
      show();
    };
    return h(
      'div',
      { class: 'banner' },
      h('p', {}, h('bdi', {}, name), ` was in lobby ${code} when its tab was closed.`),
      button(`continue-${memberId}`, `Continue as ${name}`, () => session.restartAs(player), { class: 'primary' }),
      button(`forget-${memberId}`, 'Dismiss', dismiss, { class: 'quiet' }),
    );
  }
}

/** @param {string} memberId */
export function forgetSeat(memberId) {
  localStorage.removeItem(PREFIX + memberId);
}

function seatedPlayers() {
  /** @type {SeatedPlayer[]} */
  const players = [];
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX))) {
    const player = JSON.parse(text);
    if (Date.now() - player.seenAt < KEEP_MILLIS) players.push(player);
    else localStorage.removeItem(key);
  }
  return players;
}
