import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connected, rig, seated } from './support.js';

test('offers the token as a subprotocol and keeps its client id across sockets', async (t) => {
  const server = await connected(t, { gameId: 'a+b' });
  server.reconnect();
  const [first, second] = server.sockets;
  assert.deepEqual(first.protocols, ['bearer', 'jwt']);
  assert.match(first.url, /\?client=[0-9a-f]{16}&deltas=1&x-game-id=a%2Bb$/);
  assert.equal(second.url, first.url);
  assert.deepEqual(
    server.events.status.map((event) => event.status),
    ['connecting', 'open', 'reconnecting', 'open'],
  );
});

test('asks a token function again for each attempt', async (t) => {
  let issued = 0;
  const server = rig(t, { token: async () => `jwt${++issued}` });
  void server.client.connect();
  await new Promise(setImmediate);
  server.accept();
  server.drop();
  server.pass(250);
  await new Promise(setImmediate);
  assert.deepEqual(server.socket.protocols, ['bearer', 'jwt2']);
});

test('a first handshake that fails rejects, and is not tried again', async (t) => {
  const server = rig(t);
  const opened = server.client.connect();
  server.drop();
  await assert.rejects(opened, { code: 'CONNECT_FAILED' });
  server.pass(30_000);
  assert.equal(server.sockets.length, 1);
});

test('backs off with jitter up to ten seconds, and gives up in the end', async (t) => {
  const server = await connected(t, { reconnectForMillis: 60_000 });
  for (let attempt = 0; server.drop(), server.client.status !== 'closed'; attempt++) {
    const [count, from] = [server.sockets.length, Date.now()];
    while (server.sockets.length === count) server.pass(25);
    const [waited, ceiling] = [Date.now() - from, Math.min(10_000, 250 * 2 ** attempt)];
    assert.ok(waited >= ceiling / 2 && waited <= ceiling + 25, `attempt ${attempt} came after ${waited} ms`);
  }
  assert.deepEqual(server.events.status.at(-1), { status: 'closed', reason: 'unreachable' });
});

for (const [lasts, least, most] of [
  [2000, 125, 275],
  [500, 5000, 10_025],
]) {
  test(`after eight connections of ${lasts} ms each, waits ${least} to ${most} ms`, async (t) => {
    const server = await connected(t);
    let waited = 0;
    for (let restart = 0; restart < 8; restart++) {
      server.pass(lasts);
      server.drop();
      const [count, from] = [server.sockets.length, Date.now()];
      while (server.sockets.length === count) server.pass(25);
      waited = Date.now() - from;
      server.accept();
    }
    assert.ok(waited >= least && waited <= most, `it waited ${waited} ms`);
  });
}

test('replaces a socket that answers no pings', async (t) => {
  const server = await connected(t);
  server.pass(15_250);
  assert.equal(server.sockets[0].frames.length, 3);
  assert.equal(server.sockets[0].readyState, 3);
  assert.equal(server.sockets.length, 2);
});

test("takes the server's clock from the quickest ping", async (t) => {
  const server = await connected(t);
  for (const [trip, ahead] of [
    [20, 5000],
    [400, 5150],
  ]) {
    const sent = Date.now();
    server.pass(trip);
    server.deliver({ type: 'sys.pong', payload: { t: sent, time: sent + trip / 2 + ahead } });
  }
  assert.equal(server.client.serverNow(), Date.now() + 5000);
  assert.equal(server.client.latency, 400);
});

for (const [reason, sockets] of Object.entries({
  replaced: 1,
  ended: 1,
  dropped: 1,
  error: 1,
  silent: 2,
  restart: 2,
})) {
  test(`${sockets === 1 ? 'stays closed' : 'reconnects'} after sys.closing '${reason}'`, async (t) => {
    const server = await seated(t);
    server.room('sys.closing', { reason });
    server.pass(1000);
    assert.equal(server.sockets.length, sockets);
    assert.equal(server.events.status.at(-1).reason, reason);
  });
}

test('stays closed when the drop at the end of a match overtakes its reason', async (t) => {
  const server = await connected(t, { gameId: 'g' });
  server.seat();
  server.room('stage', { stage: 'end', age: 0 });
  server.drop();
  assert.deepEqual(server.events.status.at(-1), { status: 'closed', reason: 'ended' });
});

test('does not reconnect after a kick', async (t) => {
  const server = await seated(t);
  server.room('lobby.kicked', { reason: 'host' });
  server.room('sys.unseated', { seatId: 's1' });
  assert.equal(server.client.status, 'open');
  server.drop();
  assert.deepEqual(server.events.status.at(-1), { status: 'closed', reason: 'kicked' });
});

test('reconnects again once a kicked member has moved on', async (t) => {
  const server = await seated(t);
  server.room('lobby.kicked', { reason: 'host' });
  server.room('sys.unseated', { seatId: 's1' });
  void server.client.create('echo');
  server.drop();
  assert.equal(server.client.status, 'reconnecting');
});

test('leaves the lobby before it closes', async (t) => {
  const server = await seated(t);
  const closed = server.client.close();
  assert.deepEqual(server.take(), [{ type: 'lobby.leave', inputSeq: 1 }]);
  assert.equal(server.socket.readyState, 1);
  server.room('sys.ack', { inputSeq: 1 });
  await closed;
  assert.equal(server.socket.readyState, 3);
  await assert.rejects(server.client.chat('late'), { code: 'CLOSED' });
});

test("sets the next ping's timer from the pong, which a hidden tab does not hold back", async (t) => {
  const server = await connected(t);
  server.pass(100);
  const timers = t.mock.method(globalThis, 'setTimeout');
  server.deliver({ type: 'sys.pong', payload: {} });
  assert.deepEqual(
    timers.mock.calls.map((call) => call.arguments[1]),
    [4900],
  );
  timers.mock.restore();
  server.pass(4900);
  assert.equal(server.socket.frames.length, 2);
});
