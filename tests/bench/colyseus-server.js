// The benchmark's games on Colyseus: one process, in memory. Usage: node colyseus-server.js PORT [compress]
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { World } from './colyseus-worlds.js';

class Echo extends Room {
  onCreate() {
    let count = 0;
    this.onMessage('say', (client, { n }) => this.broadcast('said', { from: client.sessionId, n, count: ++count }));
  }
}

const port = Number(process.argv[2]);
const perMessageDeflate = process.argv[3] === 'compress' && { threshold: 0 };
const server = new Server({ transport: new WebSocketTransport({ perMessageDeflate }), greet: false });
server.define('echo', Echo);
server.define('world', World);
await server.listen(port, '127.0.0.1');
console.log(`Ready: http://127.0.0.1:${port}`);
