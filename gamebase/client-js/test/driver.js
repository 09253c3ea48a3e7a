// Lets the Java scenarios in tests/ drive real clients: one JSON command a line in, one JSON event a line out.
import { createInterface } from 'node:readline';
import WebSocket from 'ws';
import { GamebaseClient, guest } from '../gamebase.js';

const clients = new Map();
const print = (line) => console.log(JSON.stringify(line));

function create(name, options) {
  const client = new GamebaseClient({ ...options, WebSocket });
  for (const event of ['status', 'message', 'lobby', 'view', 'gap', 'rollback']) {
    client.on(event, (value) => print({ client: name, event, value }));
  }
  clients.set(name, client);
}

async function call(client, method, argument) {
  if (method === 'guest') return guest(...argument);
  return method === 'create' ? create(client, argument) : clients.get(client)[method](argument);
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, client, method, argument } = JSON.parse(line);
  call(client, method, argument).then(
    (value) => print({ id, value }),
    (error) => print({ id, code: error.code ?? String(error) }),
  );
}
process.exit(0);
