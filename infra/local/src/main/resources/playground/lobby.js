// A lobby: what each phase shows, and what this member can do in it.

import { mountActions } from './actions.js';
import { mountChat } from './chat.js';
import { listGames } from './dev-api.js';
import { attempt, button, byId, h, paint, phaseChip } from './dom.js';
import { copyLink, invitationLink } from './invitation.js';
import { mountLineup } from './lineup.js';
import { mountParty } from './party.js';
import { betweenMatches } from './roles.js';
import { showRoster } from './roster.js';
import { screenOf } from './screens/index.js';
import { mountSettings } from './settings.js';
import { standings } from './standings.js';

/** @typedef {import('/gamebase.js').Lobby} Lobby */
/** @typedef {import('/gamebase.js').GamebaseClient} Client */

/** @param {Client} client */
export function mountLobby(client) {
  /** @type {import('./dev-api.js').GameInfo[]} */
  let games = [];
  let gamesReadFor = '';
  let step = '';
  let screenKey = '';
  let screenLife = new AbortController();

  const showSettings = mountSettings(client);
  const showActions = mountActions(client);
  const showLineup = mountLineup(client);
  mountParty(client);
  mountChat(client);
  client.on('lobby', show);
  setInterval(() => showCountdowns(client), 100);

  function show() {
    const { lobby } = client;
    const game = games.find(({ name }) => name === lobby?.game);
    showScreen(lobby, game);
    if (!lobby) return;
    readGames(`${lobby.code}/${lobby.roundNumber}`);
    // A member has scrolled down to the buttons, and each phase or stage begins at the top.
    if (step !== `${lobby.phase}/${lobby.stage}`) scrollTo(0, 0);
    step = `${lobby.phase}/${lobby.stage}`;
    byId('lobby').dataset.phase = lobby.phase;
    showHead(client, lobby);
    showStage(lobby);
    showLineup(lobby, game);
    showActions(lobby, game);
    showRoster(client, lobby);
    showSettings(lobby, game);
    byId('settings').hidden = !betweenMatches(lobby) || !!lobby.arranged;
    showCountdowns(client);
  }

  /**
   * Reads the games again for each match, since a rebuild may have changed their messages.
   *
   * @param {string} occasion
   */
  function readGames(occasion) {
    if (gamesReadFor === occasion) return;
    gamesReadFor = occasion;
    void attempt(async () => {
      games = await listGames();
      show();
    });
  }

  /**
   * @param {Lobby | null} lobby
   * @param {import('./dev-api.js').GameInfo | undefined} game
   */
  function showScreen(lobby, game) {
    const screen = game && screenOf(game.name);
    // A lobby that the queue made ends with its match, and has no results but the final ones.
    const results = lobby?.phase === (lobby?.arranged ? 'SESSION_RESULTS' : 'ROUND_RESULTS');
    const shown = lobby?.phase === 'PLAYING' || (results && screen?.staysForResults);
    const wanted = shown && !lobby.playsElsewhere;
    const key = lobby && game && wanted ? JSON.stringify([lobby.code, lobby.roundNumber, game]) : '';
    if (key === screenKey) return;
    screenKey = key;
    screenLife.abort();
    screenLife = new AbortController();
    byId('screen').replaceChildren();
    if (key && lobby && game) {
      screen?.mount({ root: byId('screen'), client, game, myId: lobby.myId, signal: screenLife.signal });
    }
  }
}

/** @param {Client} client */
function showCountdowns(client) {
  for (const element of document.querySelectorAll('[data-until]')) {
    const millis = Number(element.getAttribute('data-until')) - client.serverNow();
    const seconds = Math.max(0, Math.ceil(millis / 1000));
    paint(element, seconds, () => [seconds]);
  }
}

/**
 * @param {Client} client
 * @param {Lobby} lobby
 */
function showHead(client, { game, phase, stage, code, myRole }) {
  paint(byId('lobby-head'), [game, phase, stage, code, myRole], () => [
    h('h1', { id: 'lobby-title', tabindex: -1 }, screenOf(game).title),
    phaseChip(phase),
    !!stage && h('span', { class: 'chip' }, 'Party'),
    myRole === 'spectator' && h('span', { class: 'chip' }, 'Watching'),
    button('lobby-code', code, () => copyLink(code), { class: 'small code', title: 'Copy the invitation link' }),
    button('leave', 'Leave', () => client.leave(), { class: 'small quiet' }),
  ]);
}

/** @param {Lobby} lobby */
function showStage(lobby) {
  const { phase, code, phaseEndsAt } = lobby;
  const inviting = phase === 'WAITING' && !lobby.arranged && !lobby.queue;
  paint(byId('stage'), [phase, inviting, code, phaseEndsAt, lobby.standings, lobby.matchHistory], () => [
    inviting &&
      h(
        'div',
        { class: 'invite' },
        h('p', {}, 'Invite players with this code'),
        h(
          'p',
          { class: 'letters' },
          [...code].map((letter) => h('span', {}, letter)),
        ),
        h(
          'div',
          { class: 'row' },
          button('copy-link', 'Copy link', () => copyLink(code)),
          // noopener gives the new tab a sessionStorage, and so a player, of its own.
          h(
            'a',
            { id: 'second-player', class: 'button', href: invitationLink(code), target: '_blank', rel: 'noopener' },
            'Open another player',
          ),
        ),
      ),
    phase === 'STARTING' &&
      h(
        'div',
        { class: 'countdown' },
        h('p', {}, 'Get ready'),
        h('strong', { 'data-until': phaseEndsAt, role: 'timer' }),
      ),
    (phase === 'ROUND_RESULTS' || phase === 'SESSION_RESULTS') && standings(lobby),
  ]);
}
