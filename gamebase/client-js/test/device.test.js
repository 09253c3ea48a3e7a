import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connected, rig, seated } from './support.js';

/** Gives Node a page's events. */
function page(t) {
  const window = new EventTarget();
  globalThis.addEventListener = window.addEventListener.bind(window);
  globalThis.document = Object.assign(new EventTarget(), { hidden: false });
  t.after(() => delete globalThis.addEventListener && delete globalThis.document);
  return (name) => (name === 'visibilitychange' ? globalThis.document : window).dispatchEvent(new Event(name));
}

for (const shift of [-60_000, 3_600_000]) {
  test(`pings, repeats and the server's time ignore a wall clock that moves by ${shift} ms`, async (t) => {
    const server = await seated(t);
    server.pong();
    server.client.chat('hello');
    server.take();
    server.device.wallAhead = shift;
    assert.equal(server.client.serverNow(), server.now());
    assert.equal(server.client.clockOffset, -shift);
    for (let second = 0; second < 5; second++) {
      server.pass(1000);
      server.room('stage', {});
    }
    assert.equal(server.socket.frames.filter((text) => text.includes('sys.ping')).length, 1);
    assert.ok(server.take().length >= 5);
  });
}

test("the first pong after a sleep corrects the server's time, though earlier ones were quicker", async (t) => {
  const server = await seated(t);
  server.pong();
  server.pass(5000);
  server.pass(100);
  server.pong({ time: server.now() - 50 + 600_000 });
  assert.equal(server.client.serverNow(), server.now() + 600_000);
});

test('time for which the page was suspended does not count as trying to reconnect', async (t) => {
  const server = await connected(t, { reconnectForMillis: 60_000 });
  server.drop();
  server.pass(250);
  server.device.slept = -3_600_000;
  server.drop();
  assert.equal(server.client.status, 'reconnecting');
});

for (const event of ['online', 'pageshow', 'visibilitychange']) {
  test(`dials at once on '${event}', once, and not after it is closed`, async (t) => {
    const raise = page(t);
    const server = await connected(t);
    server.drop();
    server.pass(250);
    server.drop();
    raise(event);
    raise(event);
    assert.equal(server.sockets.length, 3);
    await server.client.close();
    server.pass(2000);
    raise(event);
    assert.equal(server.sockets.length, 3);
  });
}

test('on waking keeps a socket that answers, and replaces one that does not', async (t) => {
  const server = await connected(t);
  server.client.retryNow();
  server.pong();
  server.pass(6000);
  assert.equal(server.client.status, 'open');
  server.client.retryNow();
  server.pass(5000);
  assert.equal(server.client.status, 'reconnecting');
});

test('waits as long as a closing server asks, also when it wakes', async (t) => {
  const server = await seated(t);
  server.room('sys.closing', { reason: 'restart', retryAfterMillis: 4000 });
  server.pass(3950);
  server.client.retryNow();
  assert.equal(server.sockets.length, 1);
  server.pass(1050);
  assert.equal(server.sockets.length, 2);
});

test('of close and connect, the last call wins', async (t) => {
  const server = await seated(t);
  const calls = [server.client.close(), server.client.connect()];
  server.room('sys.ack', { inputSeq: 1 });
  server.room('sys.unseated', { seatId: 's1' });
  await Promise.all(calls);
  server.pass(3000);
  assert.deepEqual([server.client.status, server.client.lobby], ['open', null]);

  server.seat('s2');
  server.room('lobby.state', { code: 'ABCDEF' });
  server.take();
  const [, opened, closed] = [server.client.close(), server.client.connect(), server.client.close()];
  assert.equal(server.take().length, 1);
  server.room('sys.ack', { inputSeq: 1 });
  await assert.rejects(opened, { code: 'CONNECT_FAILED' });
  await closed;
  assert.equal(server.client.status, 'closed');
});

test('an effect that runs twice leaves one socket and no unhandled rejection', async (t) => {
  const server = rig(t);
  void server.client.connect();
  void server.client.close();
  const opened = server.client.connect();
  server.accept();
  await opened;
  await new Promise(setImmediate);
  assert.deepEqual(
    server.sockets.map((socket) => socket.readyState),
    [3, 1],
  );
});

for (const [code, reason] of Object.entries({ BANNED: 'banned', CLIENT_OUTDATED: 'outdated' })) {
  for (const announced of [true, false]) {
    test(`${code} ends the retries, ${announced ? 'with' : 'without'} a sys.closing`, async (t) => {
      const server = await connected(t, { gameId: 'g', version: '1.2.0' });
      assert.match(server.socket.url, /&clientVersion=1\.2\.0/);
      const held = server.client.send({ type: 'say' });
      server.deliver({ type: 'error', payload: { code, message: 'No', for: 'enter' } });
      if (announced) server.deliver({ type: 'sys.closing', payload: { reason: 'dropped' } });
      else server.drop();
      server.pass(30_000);
      assert.deepEqual(server.events.status.at(-1), { status: 'closed', reason });
      assert.equal(server.sockets.length, 1);
      await assert.rejects(held, { code });
    });
  }
}
