// The least that a durable room can do: one small Redis script for each input, and then the broadcast.
// Usage: node floor-server.js PORT REDIS_URL
import { Redis } from 'ioredis';
import { WebSocketServer } from 'ws';

const COMMIT = `
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
return redis.call('RPUSH', KEYS[2], ARGV[2])`;

const port = Number(process.argv[2]);
const redis = new Redis(process.argv[3]);
const commit = await redis.script('LOAD', COMMIT);
const rooms = new Map();

const server = new WebSocketServer({ host: '127.0.0.1', port }, () => console.log(`Ready: ws://127.0.0.1:${port}`));
server.on('connection', (socket, request) => {
  const [, room, from] = request.url.split('/');
  const members = rooms.get(room) ?? new Set();
  rooms.set(room, members.add(socket));
  socket.on('close', () => members.delete(socket));
  socket.on('message', async (data) => {
    const { n } = JSON.parse(data);
    const count = await redis.evalsha(commit, 2, `${room}:lease`, `${room}:journal`, 'token', data);
    const frame = JSON.stringify({ type: 'said', payload: { from, n, count } });
    for (const member of members) member.send(frame);
  });
  socket.send('{"type":"ready"}');
});
