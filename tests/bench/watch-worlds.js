// Watches worlds with a product's own client, through a relay that counts the bytes which each server sends.
// Usage: node watch-worlds.js gamebase|colyseus PORT WARM_UP_SECONDS SECONDS SETTINGS_JSON...
// It prints "Joined", "Measuring", and then "Result: " with each room's ticks and its bytes per player and tick.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { GamebaseClient } from '../../gamebase/client-js/gamebase.js';

const PLAYERS = 8;
const [product, port, warmUp, seconds, ...worlds] = process.argv.slice(2);

/** Joins a room with all its players, and returns for each a function that gives the tick which it sees. */
const join = {
  async gamebase(address, settings) {
    const gameId = crypto.randomUUID();
    const members = Array.from({ length: PLAYERS }, (_, seat) => ({ memberId: `${gameId}-${seat}` }));
    const options = { ...settings, stageIntervalMillis: 0, gameRunningSeconds: Number(warmUp) + Number(seconds) + 60 };
    const body = JSON.stringify({ gameId, game: 'world', members, options });
    const started = await fetch(`http://127.0.0.1:${port}/matches`, { method: 'POST', body });
    if (!started.ok) throw new Error(await started.text());
    const clients = members.map(({ memberId }) => new GamebaseClient({ url: `ws://${address}/dev`, gameId, memberId }));
    await Promise.all(clients.map((client) => client.connect()));
    return clients.map((client) => () => client.view?.tick);
  },

  async colyseus(address, settings) {
    const client = new Client(`http://${address}`);
    const rooms = [await client.create('world', settings)];
    while (rooms.length < PLAYERS) rooms.push(await client.joinById(rooms[0].roomId));
    return rooms.map((room) => () => room.state?.tick);
  },
}[product];

async function watch(settings) {
  let bytes = 0;
  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: Number(port), host: '127.0.0.1', noDelay: true });
    server.on('data', (data) => (bytes += data.length));
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const players = await join(`127.0.0.1:${relay.address().port}`, settings);
  while (!players.every((tick) => tick() > 0)) await sleep(50);
  return () => ({ bytes, ticks: players.reduce((sum, tick) => sum + tick(), 0) });
}

const rooms = [];
for (const settings of worlds) rooms.push(await watch(JSON.parse(settings)));
console.log('Joined');
await sleep(warmUp * 1000);
const before = rooms.map((read) => read());
console.log('Measuring');
await sleep(seconds * 1000);
const results = rooms.map((read, room) => {
  const ticks = read().ticks - before[room].ticks;
  return { ticks: ticks / PLAYERS, bytes: (read().bytes - before[room].bytes) / ticks };
});
console.log(`Result: ${JSON.stringify(results)}`);
