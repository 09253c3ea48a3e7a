import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seated } from './support.js';

test('after a rollback says what was lost, and uses no number twice', async (t) => {
  const server = await seated(t);
  for (const inputSeq of [1, 2, 3]) {
    server.client.chat('hello');
    server.room('sys.ack', { inputSeq });
  }
  const behind = server.client.chat('behind the lost ones');
  server.pass(100);
  server.take();
  server.restartSeq(6);
  server.room('sys.ack', { inputSeq: 1 });
  assert.deepEqual(server.take(), [{ type: 'sys.sync' }]);
  server.seat('s1', 1);
  await assert.rejects(behind, { code: 'ROLLED_BACK' });
  server.client.chat('next');
  server.seat('s1', 1);
  assert.deepEqual(server.take(), [{ type: 'sys.sync', skipTo: 4 }]);
  server.seat('s1', 4);
  assert.deepEqual(server.takeSeqs(), [5]);
  assert.deepEqual(server.events.rollback, [{ lostInputs: 2 }]);
});

test('a client that only watches notices by its pongs', async (t) => {
  const server = await seated(t);
  const snapshot = server.now();
  for (const heardAt of [snapshot, snapshot]) {
    server.pong({ heardAt });
    server.pass(5000);
  }
  server.pong({ heardAt: snapshot });
  assert.deepEqual(server.take(), [{ type: 'sys.sync' }]);
  server.restartSeq(2);
  server.seat();
  server.room('view', 'older');
  assert.deepEqual([server.events.rollback, server.client.view], [[{ lostInputs: 0 }], 'older']);
});

test('a late repeat is no rollback', async (t) => {
  const server = await seated(t);
  const said = server.next('said', 1);
  server.deliver(said);
  server.pass(500);
  server.deliver(said);
  assert.deepEqual([server.take(), server.payloads('said')], [[], [1]]);
});
