// What the lobby would let this member do now. The page offers nothing else.

/** @typedef {import('/gamebase.js').Lobby} Lobby */

const HOST_ONLY = ['SETTINGS', 'DURATION', 'APPOINT', 'END'];

/** @param {Lobby} lobby */
export function myself(lobby) {
  return [...lobby.players, ...lobby.spectators].find((member) => member.memberId === lobby.myId);
}

/** @param {Lobby} lobby */
export function iManage(lobby) {
  return !lobby.endTime && (lobby.hostId === lobby.myId || myself(lobby)?.isCoHost === true);
}

/**
 * @param {Lobby} lobby
 * @param {'START' | 'STOP' | 'KICK' | 'ADD_BOT' | 'SETTINGS' | 'DURATION' | 'APPOINT' | 'END'} power
 */
export function iMay(lobby, power) {
  const holder = iManage(lobby) && (lobby.hostId === lobby.myId || !HOST_ONLY.includes(power));
  return holder && lobby.hostPowers.includes(power);
}

/** @param {Lobby} lobby */
export function betweenMatches(lobby) {
  return lobby.phase === 'WAITING' || lobby.phase === 'ROUND_RESULTS';
}

/** @param {Lobby} lobby */
export function isFull(lobby) {
  return lobby.players.length >= lobby.settings.maxPlayers;
}

/** @param {Lobby} lobby */
export function iMayAddBot(lobby) {
  return lobby.hasBot && betweenMatches(lobby) && !lobby.queue && iMay(lobby, 'ADD_BOT');
}

/**
 * Returns why no match can start, or an empty text.
 *
 * @param {Lobby} lobby
 * @returns {string}
 */
export function obstacle(lobby) {
  const missing = lobby.minPlayers - lobby.players.length;
  if (lobby.queue) return lobby.queue.status === 'PLAYING' ? 'Playing a match from the queue' : 'Waiting in the queue';
  if (missing > 0) return `${missing} more ${missing === 1 ? 'player' : 'players'} needed`;
  if (lobby.startVeto) return lobby.startVeto;
  return lobby.playsElsewhere && lobby.stage !== 'READY' ? 'The party needs a server first' : '';
}
