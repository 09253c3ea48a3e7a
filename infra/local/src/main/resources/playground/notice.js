// Says why a seat was lost. The notice stays, also through a reload, until it is dismissed or another lobby is entered.

import { readLobby } from './dev-api.js';
import { button, byId, h, paint } from './dom.js';

const KEY = 'gamebase.notice.1';

/** @type {Record<string, string>} */
const ENDINGS = {
  HOST: 'The host ended the lobby.',
  IDLE: 'The lobby was idle for too long.',
  TIME_LIMIT: 'The lobby reached its time limit.',
  EMPTY: 'The lobby closed when nobody was left in it.',
  SERVER: 'The server ended the lobby.',
  MODERATION: 'A moderator ended the lobby.',
  FINISHED: 'The match is over, and its lobby has closed.',
  CANCELLED: 'The match was called off.',
};

/**
 * @param {string} reason
 * @param {string | null} [note]
 */
export function ending(reason, note) {
  return `${ENDINGS[reason] ?? 'The lobby has ended.'} ${note ?? ''}`.trim();
}

/**
 * Returns the function that finds out and tells why a seat was lost while the player was away.
 *
 * @param {import('/gamebase.js').GamebaseClient} client
 */
export function mountNotice(client) {
  /** @type {{code: string, memberId: string} | null} The seat whose loss has yet to be explained. */
  let seat = null;

  /** @param {string} text */
  function explain(text) {
    seat = null;
    show(text);
  }

  /** @param {{code: string, memberId: string}} lost */
  async function explainAbsence({ code, memberId }) {
    const lobby = await readLobby(code).catch(() => null);
    if (client.lobby) return;
    if (!lobby) show(`You lost your seat in ${code}: you were away too long or removed, or the lobby has ended.`);
    else if (lobby.kicked?.includes(memberId)) show(`You were removed from ${code} while you were away.`);
    else if (lobby.endReason) show(`You were away from ${code}. ${ending(lobby.endReason, lobby.endNote)}`);
    else show(`You were disconnected for too long, and lost your seat in ${code}.`);
  }

  client.onMessage('lobby.left', () => explain(''));
  client.onMessage('lobby.matched', () => explain(''));
  client.onMessage('lobby.kicked', ({ reason }) => explain(`You were removed from the lobby. ${reason}.`));
  client.onMessage('lobby.ended', ({ reason, note }) => explain(ending(reason, note)));
  client.on('error', ({ code, message }) => code === 'ROOM_LOST' && explain(message));
  client.on('lobby', (lobby) => {
    const lost = lobby ? null : seat;
    // A player who queues again from the results gives up its seat without a message.
    const over = !!lobby?.arranged && lobby.phase === 'SESSION_RESULTS';
    seat = lobby && !over ? { code: lobby.code, memberId: lobby.myId } : null;
    if (lobby) show('');
    // The `error` that tells of a lost room comes just after this event.
    if (lost) queueMicrotask(() => sessionStorage.getItem(KEY) || explainAbsence(lost));
  });
  show(sessionStorage.getItem(KEY) ?? '');
  return explainAbsence;
}

/** @param {string} text */
function show(text) {
  sessionStorage.setItem(KEY, text);
  paint(byId('notice'), text, () =>
    text ? [h('p', {}, text), button('dismiss', 'Dismiss', () => show(''), { class: 'quiet' })] : [],
  );
}
