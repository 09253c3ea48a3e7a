import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { connected } from './support.js';

const vectors = JSON.parse(readFileSync(new URL('../../../docs/delta-vectors.json', import.meta.url), 'utf8'));
const [unchanged, , example] = vectors.valid;

async function viewing(t, view) {
  const server = await connected(t, { gameId: 'g' });
  server.seat();
  server.room('view', JSON.parse(view));
  return server;
}

for (const { about, before, after, delta } of vectors.valid) {
  test(`applies a delta: ${about}`, async (t) => {
    const server = await viewing(t, before);
    server.room('sys.delta', delta);
    assert.deepEqual(server.client.view, JSON.parse(after));
    assert.deepEqual(server.payloads('view').at(-1), JSON.parse(after));
    assert.deepEqual(server.take(), []);
  });
}

for (const { about, before, delta } of [...vectors.damaged, { about: 'it is no string', before: '1', delta: {} }]) {
  test(`syncs once after a damaged delta: ${about}`, async (t) => {
    const server = await viewing(t, before);
    server.room('sys.delta', delta);
    server.room('sys.delta', unchanged.delta);
    assert.deepEqual(server.events.view, [JSON.parse(before)]);
    assert.deepEqual(server.take(), [{ type: 'sys.sync' }]);
  });
}

test('applies a delta only to the view that it names', async (t) => {
  const server = await viewing(t, example.before);
  server.room('said', {});
  server.room('sys.delta', example.delta, { baseSeq: 4 });
  assert.deepEqual(server.take(), []);
  server.room('sys.delta', unchanged.delta, { baseSeq: 4 });
  assert.deepEqual(server.take(), [{ type: 'sys.sync' }]);
});

test('is not misled by a game that changes the view it was given', async (t) => {
  const server = await viewing(t, example.before);
  server.client.view.units.reverse()[0].x = 99;
  server.room('sys.delta', example.delta);
  assert.deepEqual(server.client.view, JSON.parse(example.after));
});

test('reports an unchanged view as an update alone, and sends its tick with inputs', async (t) => {
  const server = await viewing(t, unchanged.before);
  const updates = [];
  server.client.on('update', ({ tick, inputSeq }) => updates.push([tick, inputSeq]));
  server.room('sys.delta', unchanged.delta, { tick: 7, inputSeq: 3 });
  server.client.send({ type: 'shoot' });
  assert.deepEqual(updates, [[7, 3]]);
  assert.equal(server.events.view.length, 1);
  assert.deepEqual(server.take(), [{ type: 'shoot', 'sys.tick': 7, inputSeq: 1 }]);
});

test('lets the newest input replace those before it, but never one that an ordinary input follows', async (t) => {
  const server = await viewing(t, '1');
  const steer = (n) => server.client.send({ type: 'steer', n }, { newestOnly: true });
  const sent = () => server.take().map((input) => [input.n, input['sys.replaces']].join());
  steer(1);
  steer(2);
  assert.deepEqual(sent(), ['1,', '2,1']);
  server.room('sys.ack', { inputSeq: 2 });
  server.reconnect();
  const replaced = steer(3);
  steer(4);
  server.client.send({ type: 'shoot', n: 5 });
  for (let n = 6; n <= 1000; n++) steer(n);
  server.seat('s1', 2);
  assert.deepEqual(sent(), ['4,', '5,', '1000,']);
  await replaced;
});

test('does not run out of pending inputs by steering while the room is silent', async (t) => {
  const server = await viewing(t, '1');
  for (let n = 1; n <= 400; n++) {
    server.client.send({ type: 'steer', n }, { newestOnly: true });
    server.pass(10);
  }
  server.take();
  server.room('sys.ack', { inputSeq: 64 });
  assert.deepEqual(server.events.error, []);
  assert.equal(server.take().at(-1).n, 400);
});
