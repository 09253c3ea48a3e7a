// A lobby: what each phase shows, and what this member can do in it.

import { mountChat } from './chat.js';
import { listGames } from './dev-api.js';
import { attempt, button, byId, h, inputById, paint, phaseChip, submitting, toast } from './dom.js';
import { betweenMatches, iManage, myself, showRoster } from './roster.js';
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
  let screenKey = '';
  let screenLife = new AbortController();

  const showSettings = mountSettings(client);
  mountChat(client);
  mountEndDialog(client);
  client.on('lobby', show);
  setInterval(() => showCountdowns(client), 100);

  function show() {
    const { lobby } = client;
    const game = games.find(({ name }) => name === lobby?.game);
    showScreen(lobby, game);
    if (!lobby) return;
    readGames(`${lobby.code}/${lobby.roundNumber}`);
    byId('lobby').dataset.phase = lobby.phase;
    showHead(client, lobby);
    showStage(lobby);
    showActions(client, lobby);
    showRoster(client, lobby);
    showSettings(lobby, game);
    byId('settings').hidden = !betweenMatches(lobby);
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
    const wanted = lobby?.phase === 'PLAYING' || (lobby?.phase === 'ROUND_RESULTS' && screen?.staysForResults);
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

/** @param {string} code */
async function copyLink(code) {
  await navigator.clipboard.writeText(`${location.origin}${location.pathname}?join=${code}`);
  toast('The invitation link is on your clipboard.');
}

/**
 * @param {Client} client
 * @param {Lobby} lobby
 */
function showHead(client, { game, phase, stage, code, myRole }) {
  paint(byId('lobby-head'), [game, phase, stage, code, myRole], () => [
    h('h1', { id: 'lobby-title', tabindex: -1 }, screenOf(game).title),
    phaseChip(phase),
    stage === 'READY' && h('span', { class: 'chip' }, 'Ready round'),
    stage === 'SEARCHING' && h('span', { class: 'chip' }, 'Finding a server'),
    myRole === 'spectator' && h('span', { class: 'chip' }, 'Watching'),
    button('lobby-code', code, () => copyLink(code), { class: 'small code', title: 'Copy the invitation link' }),
    button('leave', 'Leave', () => client.leave(), { class: 'small quiet' }),
  ]);
}

/** @param {Lobby} lobby */
function showStage(lobby) {
  const { phase, code, phaseEndsAt } = lobby;
  paint(byId('stage'), [phase, code, phaseEndsAt, lobby.standings, lobby.matchHistory], () => [
    phase === 'WAITING' &&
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
            { id: 'second-player', class: 'button', href: `/?join=${code}`, target: '_blank', rel: 'noopener' },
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

/**
 * @param {Client} client
 * @param {Lobby} lobby
 */
function showActions(client, lobby) {
  const { phase, stage, round, hasBot, readyEndsAt } = lobby;
  const [between, manager, host] = [betweenMatches(lobby), iManage(lobby), lobby.hostId === lobby.myId];
  const player = lobby.myRole === 'player';
  const ready = myself(lobby)?.isReady === true;
  const missing = lobby.minPlayers - lobby.players.length;
  const full = lobby.players.length >= lobby.settings.maxPlayers;
  const live = !lobby.endTime;
  const again = phase === 'ROUND_RESULTS';
  const hint =
    missing > 0
      ? `${missing} more ${missing === 1 ? 'player' : 'players'} needed`
      : manager
        ? ''
        : 'The host starts the match';
  const askToEnd = () => /** @type {HTMLDialogElement} */ (byId('end-dialog')).showModal();

  const shown = [phase, stage, round, hasBot, readyEndsAt, manager, host, player, ready, hint, full, live];
  paint(byId('actions'), shown, () => [
    live && host && button('end', 'End lobby', askToEnd, { class: 'quiet' }),
    between && h('p', {}, readyEndsAt ? ['Starting in ', h('span', { 'data-until': readyEndsAt }), ' s'] : hint),
    between && manager && hasBot && button('add-bot', 'Add bot', () => client.addBot(), { disabled: full }),
    between && manager && stage === 'LOBBY' && button('search', 'Ready round', () => client.search()),
    between &&
      !player &&
      button('promote', 'Take a seat', () => client.promote(), { class: 'primary', disabled: full }),
    between &&
      player &&
      (!stage || stage === 'READY') &&
      button('ready', ready ? 'Not ready' : "I'm ready", () => client.ready(!ready, round), {
        class: !manager && !ready && 'primary',
      }),
    live &&
      manager &&
      phase !== 'WAITING' &&
      button('stop', again ? 'Back to lobby' : 'Stop match', () => client.stop()),
    between &&
      manager &&
      button('start', again ? 'Play again' : 'Start match', () => (again ? client.restart() : client.start()), {
        class: 'primary',
        disabled: missing > 0,
      }),
  ]);
}

/** @param {Client} client */
function mountEndDialog(client) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('end-dialog'));
  const end = async (/** @type {HTMLFormElement} */ form) => {
    const note = inputById('end-note').value || undefined;
    form.reset();
    dialog.close();
    await client.end(note);
  };
  byId('end-form').addEventListener('submit', submitting(end));
  byId('end-cancel').addEventListener('click', () => dialog.close());
}
