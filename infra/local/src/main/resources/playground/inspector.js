// The developer's bar: rooms and their actors, latency, faults and frames.

import { IS_LOCAL, killActor, listDelays, listRooms, slowPlayer } from './dev-api.js';
import { attempt, button, byId, h, paint, toast } from './dom.js';
import { mountFrames } from './frames.js';
import { iMayAddBot, isFull } from './roles.js';

const POLL_MILLIS = 1000;
const WAKE_MILLIS = 10_000;
const MAX_ROOMS = 50;
const DELAYS = [0, 100, 200, 500, 2000];

/** @param {import('/gamebase.js').GamebaseClient} client */
export function mountInspector(client) {
  const dock = byId('inspector-dock');
  dock.hidden = !IS_LOCAL;
  if (!IS_LOCAL) return;
  /** @type {import('./dev-api.js').RoomInfo[]} */
  let rooms = [];
  /** @type {{ping?: number, input?: number}} */
  const latency = {};
  /** @type {Record<string, number>} */
  let delays = {};
  const panel = byId('inspector');
  let killing = false;

  mountFrames(client);
  new ResizeObserver(() => document.body.style.setProperty('--dock-height', `${dock.offsetHeight}px`)).observe(dock);
  client.on('latency', ({ kind, millis }) => (latency[kind] = Math.round(millis)));
  client.on('lobby', show);
  byId('kill').addEventListener('click', () => attempt(killMine));
  byId('inspect').addEventListener('click', () => {
    panel.hidden = !panel.hidden;
    byId('inspect').setAttribute('aria-expanded', String(!panel.hidden));
  });
  void poll();

  async function poll() {
    if (!document.hidden && client.status === 'open') {
      [rooms, delays] = await Promise.all([listRooms().catch(() => []), listDelays().catch(() => delays)]);
    }
    show();
    setTimeout(poll, POLL_MILLIS);
  }

  /** @param {string} roomId */
  async function kill(roomId) {
    if (!(await killActor(roomId))) throw new Error(`${roomId} has no actor just now.`);
    toast(`Killed the actor of ${roomId}. Watch the epoch rise as another takes over.`);
  }

  /** A quiet room has no actor to kill, so this asks the room for its state first, which wakes one. */
  async function killMine() {
    if (killing) return;
    killing = true;
    try {
      await wake(client);
      if (client.lobby) await kill(client.lobby.code);
    } finally {
      killing = false;
    }
  }

  function show() {
    const mine = rooms.find((room) => room.id === client.lobby?.code);
    const ms = (/** @type {number | undefined} */ millis) => (millis === undefined ? '–' : `${millis} ms`);
    /** @type {(name: string, value: string | number | Node) => HTMLElement} */
    const vital = (name, value) => h('div', {}, h('dt', {}, name), h('dd', { 'data-vital': name }, value));

    byId('kill').toggleAttribute('disabled', !client.lobby);
    paint(byId('vitals'), [mine, latency, rooms.length], () => [
      mine ? vital('Actor', actorState(mine.actor)) : vital('Live rooms', rooms.length),
      mine && vital('Epoch', mine.epoch),
      vital('Ping', ms(latency.ping)),
      mine && vital('Input', ms(latency.input)),
    ]);
    showRooms(mine?.id);
    showFaults();
  }

  /** @param {string | undefined} myRoom */
  function showRooms(myRoom) {
    const listed = rooms.toSorted((a, b) => Number(b.id === myRoom) - Number(a.id === myRoom)).slice(0, MAX_ROOMS);
    paint(byId('rooms'), [listed, rooms.length, myRoom], () => [
      ...listed.map(({ id, actor, epoch, pid }) =>
        h(
          'div',
          { class: 'line' },
          h('code', { class: id === myRoom ? 'name mine' : 'name', title: id }, id),
          actorState(actor),
          h('span', { class: 'muted' }, `epoch ${epoch}`, pid ? `, pid ${pid}` : ''),
          button(`kill-room-${id}`, 'Kill', () => kill(id), { class: 'small danger', disabled: actor !== 'running' }),
        ),
      ),
      rooms.length === 0 && h('p', { class: 'muted' }, 'No rooms, and so no actor is running.'),
      rooms.length > MAX_ROOMS && h('p', { class: 'muted' }, `and ${rooms.length - MAX_ROOMS} more`),
    ]);
  }

  function showFaults() {
    const { lobby } = client;
    const people = lobby ? [...lobby.players, ...lobby.spectators].filter((member) => !member.isBot) : [];
    const mayAddBot = !!lobby && iMayAddBot(lobby) && !isFull(lobby);
    paint(byId('faults'), [people.map(({ memberId }) => [memberId, delays[memberId]]), mayAddBot], () => [
      ...people.map(delayPicker),
      lobby
        ? button('inspector-bot', 'Add a bot', () => client.addBot(), {
            class: 'small',
            disabled: !mayAddBot,
            'data-repeats': true,
          })
        : h('p', { class: 'muted' }, 'Join a lobby to delay what its players receive.'),
    ]);
  }

  /**
   * These are buttons, because a list with the focus would take the arrow keys from the game.
   *
   * @param {import('/gamebase.js').Member} member
   */
  function delayPicker({ memberId, name }) {
    const current = delays[memberId] ?? 0;
    const choice = (/** @type {number} */ millis) => {
      const apply = async () => {
        await slowPlayer(memberId, millis);
        delays = await listDelays();
        showFaults();
      };
      return button(`slow-${memberId}-${millis}`, millis ? String(millis) : 'None', apply, {
        class: 'small',
        'data-delay': String(millis),
        'aria-pressed': String(millis === current),
      });
    };
    return h(
      'div',
      { class: 'line delays', role: 'group', 'aria-label': `The delay of ${name}, in milliseconds` },
      h('bdi', { class: 'name' }, name),
      [...new Set([...DELAYS, current])].map(choice),
    );
  }
}

/** @param {import('/gamebase.js').GamebaseClient} client */
function wake(client) {
  let stop = () => {};
  return new Promise((resolve, reject) => {
    stop = client.onMessage('lobby.state', resolve);
    setTimeout(() => reject(new Error('No actor answered, so none was killed.')), WAKE_MILLIS);
    client.sync();
  }).finally(() => stop());
}

/** @param {string} actor */
function actorState(actor) {
  return h('span', { class: 'status', 'data-state': actor }, actor);
}
