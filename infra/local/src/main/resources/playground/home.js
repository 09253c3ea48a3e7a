// The home page: a name, the games, a code to join by, and the public lobbies.

import { listGames } from './dev-api.js';
import { attempt, button, byId, h, inputById, paint, phaseChip } from './dom.js';
import { screenOf } from './screens/index.js';

const BROWSE_EVERY_MILLIS = 2000;
const PAGE = 20;

/** @param {import('./session.js').Session} session */
export function mountHome(session) {
  const { client } = session;
  const name = inputById('name');
  const code = inputById('code');
  /** @type {string | undefined} */
  let cursor;
  let busy = false;

  name.value = session.name;
  byId('join-form').addEventListener('submit', (event) => {
    event.preventDefault();
    void attempt(() => enter(() => client.join(code.value, { asSpectator: event.submitter?.id === 'watch' })));
  });
  setInterval(browse, BROWSE_EVERY_MILLIS);

  /** @param {() => Promise<unknown>} request */
  async function enter(request) {
    name.value = name.value.trim();
    if (busy || !name.reportValidity()) return;
    busy = true;
    try {
      await session.useName(name.value);
      await request();
    } finally {
      busy = false;
    }
  }

  /** @param {string} game */
  function create(game) {
    const preset = inputById('preset').value || undefined;
    // Open to all, so that the next tab finds it. The host can change both.
    return client.create(game, { preset, settings: { isPublic: true, maxSpectators: 20 } });
  }

  async function showGames() {
    const games = await listGames();
    games.sort((a, b) => screenOf(a.name).order - screenOf(b.name).order);
    paint(byId('games'), games, () => games.map((game) => gameCard(game.name)));
  }

  /** @param {string} game */
  function gameCard(game) {
    const { title, blurb, art } = screenOf(game);
    return h(
      'li',
      { class: 'card game' },
      h('img', { src: `art/${art}.svg`, alt: '' }),
      h('h3', {}, title),
      h('p', {}, blurb),
      h(
        'div',
        { class: 'row' },
        button(`create-${game}`, 'Create lobby', () => enter(() => create(game)), { class: 'primary' }),
        button(`quick-${game}`, 'Quick join', () => enter(() => client.quickJoin(game))),
      ),
    );
  }

  async function browse() {
    if (byId('home').hidden || document.hidden || busy || client.status !== 'open') return;
    // The next round asks again, and the header already tells of a lost connection.
    const page = await client.browse({ cursor, limit: PAGE }).catch(() => null);
    if (!page) return;
    const turnTo = (/** @type {string | undefined} */ next) => () => {
      cursor = next;
      return browse();
    };
    paint(byId('lobbies'), [page, cursor], () => [
      ...page.lobbies.map(lobbyRow),
      page.lobbies.length === 0 && h('li', { class: 'empty' }, 'No open lobbies. Create one, and it appears here.'),
      !!(cursor || page.nextCursor) &&
        h(
          'li',
          {},
          button('first-page', 'First page', turnTo(undefined), { disabled: !cursor }),
          button('next-page', 'Next page', turnTo(page.nextCursor ?? undefined), { disabled: !page.nextCursor }),
        ),
    ]);
  }

  /** @param {any} lobby */
  function lobbyRow({ code, game, hostName, phase, playerCount, maxPlayers }) {
    return h(
      'li',
      {},
      h('div', {}, h('strong', {}, screenOf(game).title), h('small', {}, h('bdi', {}, hostName), ` · ${code}`)),
      phaseChip(phase),
      h('span', { class: 'muted' }, `${playerCount} of ${maxPlayers}`),
      button(`join-${code}`, 'Join', () => enter(() => client.join(code))),
      button(`watch-${code}`, 'Watch', () => enter(() => client.join(code, { asSpectator: true })), { class: 'quiet' }),
    );
  }

  return {
    shown() {
      code.value = new URLSearchParams(location.search).get('join') ?? '';
      byId('join-form').classList.toggle('invited', !!code.value);
      if (code.value) name.select();
      void attempt(showGames);
      void browse();
    },
  };
}
