// A guest wins a duel, comes back and links. ReturningPlayersTest in tests/ runs this against a local stack.
import assert from 'node:assert/strict';
import WebSocket from 'ws';
import { GamebaseClient, getLeaderboard, getProfile, guest, linkGuest, refreshGuest } from '../gamebase.js';

const [httpUrl, url, serviceToken, accountToken] = process.argv.slice(2);
const { token, memberId, refreshToken } = await guest(httpUrl, 'Gwen');
await fetch(`${httpUrl}/matches`, {
  method: 'POST',
  headers: { authorization: `Bearer ${serviceToken}` },
  body: JSON.stringify({ gameId: memberId, game: 'duel', members: [{ memberId, name: 'Gwen' }] }),
});

const client = new GamebaseClient({ url, token, gameId: memberId, WebSocket });
const heard = new Promise((resolve) => client.on('profile', resolve));
client.on('message', ({ type, payload }) => {
  if (type === 'stage' && payload.stage === 'running') client.send({ type: 'strike' }).catch(() => {});
});
await client.connect();
assert.equal((await heard).data.coins, 10);
client.close();

const back = await refreshGuest(httpUrl, refreshToken);
assert.deepEqual(await getProfile(httpUrl, back.token, memberId, 'duel'), await heard);
const { entries } = await getLeaderboard(httpUrl, back.token, 'duel', { around: memberId, limit: 1, cursor: null });
assert.deepEqual([entries[0].name, entries[0].score], ['Gwen', 1]);
await assert.rejects(getProfile(httpUrl, back.token, 'someone/else', 'duel'), { code: 'FORBIDDEN' });
assert.deepEqual((await linkGuest(httpUrl, accountToken, back.refreshToken)).moved, ['duel']);
