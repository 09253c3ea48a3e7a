// What a player picks before a match: a team, and the game's own choice.

import { button, byId, h, paint } from './dom.js';
import { fieldsWith } from './fields.js';
import { LiveFields } from './live-fields.js';
import { betweenMatches, myself } from './roles.js';

/** @typedef {import('/gamebase.js').Lobby} Lobby */

/**
 * Returns the function that shows the viewer's picks.
 *
 * @param {import('/gamebase.js').GamebaseClient} client
 */
export function mountLineup(client) {
  const teamsBox = h('div');
  const choiceBox = h('div');
  byId('lineup').append(teamsBox, choiceBox);
  const choice = new LiveFields(
    'choice',
    () => (client.lobby ? { ...client.lobby.defaultChoice, ...myself(client.lobby)?.choice } : undefined),
    (change) => client.choose({ choice: change }),
  );

  /** @type {(team: number | null, label: string, mine: boolean, full: boolean) => HTMLElement} */
  const teamButton = (team, label, mine, full) =>
    button(`team-${team ?? 'any'}`, label, () => client.choose({ team }), {
      'aria-pressed': String(mine),
      disabled: full && !mine,
    });

  /** @type {(lobby: Lobby, game: import('./dev-api.js').GameInfo | undefined) => void} */
  return (lobby, game) => {
    const myTeam = myself(lobby)?.team ?? null;
    /** @type {number[]} The queue makes the teams of its matches. */
    const sizes = lobby.arranged ? [] : lobby.teamSizes;
    const taken = sizes.map((_, team) => lobby.players.filter((player) => player.team === team).length);
    const fields = fieldsWith(lobby.defaultChoice, game?.choiceFields);
    const open = betweenMatches(lobby) || (!!lobby.arranged && lobby.phase === 'STARTING');

    byId('lineup').hidden = !open || lobby.myRole !== 'player' || sizes.length + fields.length === 0;
    teamsBox.hidden = sizes.length === 0;
    choiceBox.hidden = fields.length === 0;
    paint(teamsBox, [sizes, taken, myTeam], () => [
      h(
        'fieldset',
        {},
        h('legend', {}, 'Your team'),
        sizes.map((size, team) =>
          teamButton(team, `Team ${team + 1} (${taken[team]}/${size})`, team === myTeam, taken[team] >= size),
        ),
        teamButton(null, 'Any team', myTeam === null, false),
      ),
    ]);
    paint(choiceBox, [lobby.code, fields], () => [choice.group('Your choice', fields, true)]);
    choice.show();
  };
}
