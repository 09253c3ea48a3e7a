/** @import { Lobby, Member } from './types.js' */

const CHAT_LINES = 100;

/**
 * Returns the lobby after one event's patch.
 *
 * @param {Lobby<any>} lobby
 * @param {{set?: object, all?: object, removed?: string[], players?: Member[], spectators?: Member[], chat?: object}} patch
 * @returns {Lobby<any>}
 */
export function patched(lobby, { set, all, removed = [], players = [], spectators = [], chat }) {
  const next = { ...lobby, ...set };
  /** @type {(list: Member[], changed: Member[], moved: Member[]) => Member[]} */
  const merge = (list, changed, moved) => {
    const byId = new Map(
      list.map((member) => [member.memberId, all && !member.isBot ? { ...member, ...all } : member]),
    );
    for (const member of changed) byId.set(member.memberId, member);
    for (const id of [...removed, ...moved.map((member) => member.memberId)]) byId.delete(id);
    return [...byId.values()];
  };
  next.players = merge(next.players, players, spectators);
  next.spectators = merge(next.spectators, spectators, players);
  if (players.some((member) => member.memberId === next.myId)) next.myRole = 'player';
  if (spectators.some((member) => member.memberId === next.myId)) next.myRole = 'spectator';
  if (chat) next.chat = [...next.chat, chat].slice(-CHAT_LINES);
  return next;
}
