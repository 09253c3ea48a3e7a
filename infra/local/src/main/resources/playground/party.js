// How far a party has come: its stages, a search that failed, and its server.

import { byId, h, paint } from './dom.js';

/** @typedef {import('/gamebase.js').Lobby} Lobby */

const STAGES = { LOBBY: 'Gather', SEARCHING: 'Find a server', READY: 'Ready round', PLAYING: 'Play' };

/** @param {import('/gamebase.js').GamebaseClient} client */
export function mountParty(client) {
  /** @type {string | undefined} Only the event tells why a search failed. */
  let failure;
  client.on('lobby', (lobby) => {
    if (lobby?.stage !== 'LOBBY') failure = undefined;
    if (lobby) showParty(lobby, failure);
  });
  client.onMessage('lobby.event', (event) => {
    if (event.event === 'STAGE_CHANGED' && client.lobby) showParty(client.lobby, (failure = event.failure));
  });
}

/**
 * @param {Lobby} lobby
 * @param {string | undefined} searchFailure
 */
function showParty(lobby, searchFailure) {
  const { stage, server, playsElsewhere } = lobby;
  const shown = !!stage && !lobby.endTime && (stage !== 'PLAYING' || playsElsewhere);
  const stages = Object.entries(STAGES).filter(([name]) => name !== 'SEARCHING' || playsElsewhere || name === stage);
  const text = shown && describe(lobby);
  paint(byId('party'), [shown, stages, stage, text, server, searchFailure], () =>
    shown
      ? [
          h(
            'ol',
            { 'aria-label': 'The stages of a party' },
            stages.map(([name, label]) => h('li', { 'aria-current': name === stage && 'step' }, label)),
          ),
          !!searchFailure && h('p', { class: 'failure' }, 'The search failed: ', searchFailure),
          h('p', {}, text),
          server && h('p', {}, 'Server: ', h('code', { id: 'server' }, server)),
        ]
      : [],
  );
}

/** @param {Lobby} lobby */
function describe({ stage, players, playsElsewhere, queue }) {
  switch (stage) {
    case 'LOBBY':
      return `The party gathers until its host ${playsElsewhere ? 'looks for a server' : 'asks who is ready'}.`;
    case 'SEARCHING':
      return queue ? 'The queue is looking for a match.' : 'Looking for a server.';
    case 'READY':
      return `${players.filter((player) => player.isReady).length} of ${players.length} players are ready.`;
    default:
      return 'The game is played on its own server.';
  }
}
