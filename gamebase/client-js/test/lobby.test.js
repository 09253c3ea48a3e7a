import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connected, LOBBY, seated } from './support.js';

test('a join resolves with the lobby, however its code was typed', async (t) => {
  const server = await connected(t);
  const joined = server.client.join('\uFF41bc\u2013\u200Bdef');
  assert.deepEqual(server.take(), [{ type: 'lobby.join', code: '\uFF41bc\u2013\u200Bdef' }]);
  server.seat();
  server.room('lobby.state', LOBBY);
  assert.deepEqual(await joined, LOBBY);
});

test('the state of the lobby that a member is in does not answer a create', async (t) => {
  const server = await seated(t);
  const created = server.client.create('echo');
  server.room('lobby.state', LOBBY);
  server.deliver({ type: 'error', payload: { code: 'ALREADY_IN_LOBBY', message: '', for: 'lobby.create' } });
  await assert.rejects(created, { code: 'ALREADY_IN_LOBBY' });
});

test('requests go out one at a time, and one without an answer times out', async (t) => {
  const server = await connected(t);
  const [first, second] = [server.client.browse({ game: 'a' }), server.client.browse({ game: 'b' })];
  assert.equal(server.take().length, 1);
  server.pass(10_000);
  await assert.rejects(first, { code: 'TIMEOUT' });
  server.deliver({ type: 'lobby.list', payload: { lobbies: [] } });
  assert.deepEqual(await second, { lobbies: [] });
});

test('finds out that its seat expired while it was away', async (t) => {
  const server = await seated(t);
  const held = server.client.chat('hello');
  server.reconnect();
  server.pass(1000);
  assert.deepEqual(server.take(), [{ type: 'sys.sync' }]);
  server.deliver({ type: 'error', payload: { code: 'NOT_IN_LOBBY', message: '', for: 'sys.sync' } });
  assert.equal(server.client.lobby, null);
  await assert.rejects(held, { code: 'SEAT_LOST' });
  await assert.rejects(server.client.ready(), { code: 'NOT_IN_LOBBY' });
});

test('keeps a new seat when a sync for the old one is answered late', async (t) => {
  const server = await seated(t);
  server.reconnect();
  server.pass(1000);
  server.room('sys.seat', { seatId: 'another', ackedInputSeq: 0 });
  server.room('lobby.state', LOBBY);
  server.deliver({ type: 'error', payload: { code: 'NOT_IN_LOBBY', message: '', for: 'sys.sync' } });
  assert.deepEqual(server.client.lobby, LOBBY);
});

test('forgets the view of a match whose end it missed, or of another game', async (t) => {
  const playing = { ...LOBBY, phase: 'PLAYING', roundNumber: 1 };
  const server = await seated(t, playing);
  const viewAfter = (type, payload) => {
    server.room('lobby.state', playing);
    server.room('view', 'old');
    server.room(type, payload);
    return server.client.view;
  };
  assert.equal(viewAfter('lobby.state', playing), 'old');
  assert.equal(viewAfter('lobby.event', { patch: { set: { phase: 'ROUND_RESULTS' } } }), 'old');
  assert.equal(viewAfter('lobby.state', { ...playing, phase: 'ROUND_RESULTS' }), null);
  assert.equal(viewAfter('lobby.state', { ...playing, roundNumber: 2 }), null);
  assert.equal(viewAfter('lobby.event', { patch: { set: { game: 'other' } } }), null);
});

test('forgets a room that was lost', async (t) => {
  const server = await seated(t, { ...LOBBY, phase: 'PLAYING' });
  server.room('view', { tick: 1 });
  const held = server.client.chat('hello');
  server.deliver({ type: 'error', payload: { code: 'ROOM_LOST', message: 'Gone', for: 'sys.ping' } });
  assert.deepEqual([server.client.lobby, server.client.view], [null, null]);
  await assert.rejects(held, { code: 'ROOM_LOST' });
});

test("keeps the lobby current from each event's patch, and changes no state that it has handed out", async (t) => {
  const [ann, bob, bot] = [
    { memberId: 'ann', isReady: true },
    { memberId: 'bob' },
    { memberId: 'b', isBot: true, isReady: true },
  ];
  const initial = { ...LOBBY, players: [ann, bot], spectators: [bob], chat: Array(100).fill({ text: 'old' }) };
  const server = await seated(t, initial);
  const before = server.client.lobby;
  server.room('lobby.event', { event: 'SPECTATOR_PROMOTED', patch: { players: [bob], chat: { text: 'new' } } });
  server.room('lobby.event', { event: 'PHASE_CHANGED', patch: { set: { phase: 'PLAYING' }, all: { isReady: false } } });
  server.room('lobby.event', { event: 'PLAYER_LEFT', patch: { removed: ['ann'] } });
  const { players, spectators, myRole, phase, chat } = server.client.lobby;
  assert.deepEqual(players, [bot, { ...bob, isReady: false }]);
  assert.deepEqual([spectators, myRole, phase, chat.length, chat.at(-1).text], [[], 'player', 'PLAYING', 100, 'new']);
  assert.deepEqual(before, initial);
});

test('a create waits until no input can be sent again', async (t) => {
  const server = await seated(t);
  server.client.leave();
  server.client.create('echo');
  server.pass(1000);
  assert.deepEqual(server.takeSeqs(), [1, 1]);
  server.room('sys.ack', { inputSeq: 1 });
  server.pass(2000);
  assert.deepEqual(server.take(), [{ type: 'lobby.create', game: 'echo' }]);
});

test('a resumed seat does not answer a create', async (t) => {
  const server = await connected(t);
  const created = server.client.create('echo');
  server.seat();
  server.room('lobby.state', LOBBY);
  server.deliver({ type: 'error', payload: { code: 'ALREADY_IN_LOBBY', message: '', for: 'lobby.create' } });
  await assert.rejects(created, { code: 'ALREADY_IN_LOBBY' });
});

test('a queue request resolves with its ticket, or with a match that overtakes it', async (t) => {
  const server = await connected(t);
  const first = server.client.queue('duel', { mode: 'blitz' });
  assert.deepEqual(server.take(), [{ type: 'lobby.queue', game: 'duel', mode: 'blitz' }]);
  server.deliver({ type: 'lobby.queued', payload: { game: 'duel', since: 5 } });
  assert.deepEqual(await first, { game: 'duel', since: 5 });

  const second = server.client.queue('duel');
  server.seat();
  server.room('lobby.state', { ...LOBBY, arranged: { mode: 'default' } });
  assert.deepEqual(await second, { game: 'duel' });
});
