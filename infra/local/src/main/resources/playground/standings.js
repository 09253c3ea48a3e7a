// The outcome of the last match, and the scores so far.

import { avatar } from './avatars.js';
import { IS_LOCAL } from './dev-api.js';
import { h } from './dom.js';
import { ending } from './notice.js';

/** @type {Record<string, string>} */
const REASONS = {
  cleared: 'Played to the end',
  timeout: 'Time ran out',
  notEnoughPlayers: 'Too few players were left',
  stopped: 'Stopped by the host',
  error: "The game failed: see the server's log",
};

/** @param {import('/gamebase.js').Lobby} lobby */
export function standings(lobby) {
  /** @type {{memberId: string, name: string, rank: number, score: number, roundScore: number}[]} */
  const rows = lobby.standings;
  const last = lobby.matchHistory[0];
  const final = lobby.phase === 'SESSION_RESULTS';
  const winner = rows.find((row) => row.memberId === last?.winnerId);
  const verdict = winner?.memberId === lobby.myId ? 'You win!' : winner ? `${winner.name} wins` : 'Match over';
  const column = (/** @type {string} */ title) => h('th', { scope: 'col' }, title);

  return h(
    'div',
    { id: 'standings', class: 'standings' },
    h('h2', {}, final ? 'Final standings' : verdict),
    final
      ? h('p', {}, 'The lobby closes in ', h('span', { 'data-until': lobby.phaseEndsAt }), ' s')
      : h('p', {}, `Match ${lobby.roundNumber} · ${REASONS[last?.reason] ?? 'Over'}`),
    final && lobby.endReason !== 'FINISHED' && h('p', { id: 'end-reason' }, ending(lobby.endReason, lobby.endNote)),
    IS_LOCAL &&
      last &&
      h('a', { id: 'replay-link', href: `replay.html?match=${last.gameId}`, target: '_blank' }, 'Open the replay'),
    rows.length > 0 &&
      h(
        'table',
        {},
        h('thead', {}, h('tr', {}, ['Rank', 'Player', 'Last match', 'Total'].map(column))),
        h(
          'tbody',
          {},
          rows.map((row) =>
            h(
              'tr',
              { class: row.rank === 1 && row.score > 0 && 'first' },
              h('td', {}, row.rank),
              h('td', {}, h('span', { class: 'row' }, avatar(row), h('bdi', { class: 'name' }, row.name))),
              h('td', {}, row.roundScore.toLocaleString()),
              h('td', {}, row.score.toLocaleString()),
            ),
          ),
        ),
      ),
  );
}
