// The replay viewer: a timeline, one member's view, the state and what each step changed.

import { colourOf } from './avatars.js';
import { attempt, button, byId, h, inputById, isTyping, paint, submitting } from './dom.js';
import { openFile, openMatch, seek } from './replay-api.js';
import { ReplayScreen } from './replay-screen.js';

/** @import { Moment, Problem, Replay } from './replay-api.js' */

const FRAME_MILLIS = 50;

const timeline = inputById('timeline');

/** @type {{replay: Replay, screen: ReplayScreen} | null} */
let opened = null;
let viewer = '';
let step = 0;
let millis = 0;

/** @type {ReturnType<typeof setInterval> | undefined} Set while the replay plays. */
let player;

/** @type {{step: number} | {millis: number} | null} The newest place that was asked for and has not been fetched. */
let wanted = null;
let jumped = true;
let seeking = false;

/** @param {() => Promise<Replay>} load */
async function open(load) {
  pause();
  say('Running the replay.', false);
  try {
    const replay = await load();
    opened?.screen.close();
    opened = { replay, screen: new ReplayScreen(byId('screen'), replay) };
    replay.members.forEach((member) => colourOf(member.memberId));
    viewer = (replay.members.find((member) => !member.observer && !member.bot) ?? replay.members[0])?.memberId ?? '';
    say(replay.finding, !replay.confirmed);
    Object.assign(timeline, { min: replay.firstMillis, max: replay.lastMillis });
    byId('marks').replaceChildren(...replay.problems.map((problem, index) => mark(replay, problem, index)));
    byId('viewer').hidden = false;
    jump({ millis: replay.firstMillis });
  } catch (error) {
    byId('viewer').hidden = true;
    say(error instanceof Error ? error.message : String(error), true);
  }
}

/**
 * @param {string} text
 * @param {boolean} bad
 */
function say(text, bad) {
  byId('finding').textContent = text;
  byId('finding').classList.toggle('bad', bad);
}

/**
 * @param {Replay} replay
 * @param {Problem} problem
 * @param {number} index
 */
function mark({ firstMillis, lastMillis }, problem, index) {
  const label = `Line ${problem.line}: ${problem.failure.exception}`;
  const element = button(`mark-${index}`, '', () => jump({ step: problem.step }), {
    title: label,
    'aria-label': label,
  });
  element.style.left = `${Math.min(100, (100 * (problem.millis - firstMillis)) / (lastMillis - firstMillis || 1))}%`;
  return element;
}

/** @param {{step: number} | {millis: number}} place */
function jump(place) {
  pause();
  jumped = true;
  // Steps count from the last one that was asked for, so that quick presses add up.
  if ('step' in place) step = Math.max(0, Math.min(place.step, opened?.replay.lastStep ?? 0));
  void attempt(() => go(place));
}

/**
 * Fetches one moment at a time and skips those that are overtaken, so that scrubbing builds no backlog.
 *
 * @param {{step: number} | {millis: number}} place
 */
async function go(place) {
  wanted = place;
  if (seeking) return;
  seeking = true;
  try {
    while (wanted && opened) {
      const [asked, source, member, follows] = [wanted, opened, viewer, !jumped];
      [wanted, jumped] = [null, false];
      const moment = await seek(source.replay, asked, member);
      if (source !== opened) continue;
      const time = 'millis' in asked ? asked.millis : moment.step.millis;
      if (!wanted) [step, millis, timeline.valueAsNumber] = [moment.step.number, time, time];
      source.screen.show(moment.view, member, time, follows);
      show(source.replay, moment, member, time, source.screen.exists);
    }
  } catch (error) {
    pause();
    throw error;
  } finally {
    seeking = false;
  }
}

/**
 * @param {Replay} replay
 * @param {Moment} moment
 * @param {string} member
 * @param {number} time
 * @param {boolean} hasScreen
 */
function show(replay, { step: shown, state, changes, view, viewFailure }, member, time, hasScreen) {
  byId('position').textContent =
    `${(time / 1000).toFixed(3)} s of ${(replay.lastMillis / 1000).toFixed(3)} s` +
    ` · step ${shown.number} of ${replay.lastStep} · line ${shown.line}`;
  paint(byId('viewers'), [replay.id, member], () =>
    replay.members.map(({ memberId, name }, index) => {
      const choose = () => {
        [viewer, jumped] = [memberId, true];
        if (player === undefined) jump({ step });
      };
      return button(`viewer-${index}`, h('bdi', {}, name), choose, { 'aria-pressed': String(memberId === member) });
    }),
  );
  byId('view').hidden = hasScreen && view !== null;
  byId('view').textContent =
    viewFailure ?? (view === null ? 'This member has no view at this moment.' : JSON.stringify(view, null, 2));
  byId('state').textContent = JSON.stringify(state, null, 2);
  byId('changes').textContent = [
    `${shown.description} ${JSON.stringify(shown.event?.fields) ?? ''}`,
    ...(changes.length > 0 ? changes.map(({ path, from, to }) => `${path}: ${from} → ${to}`) : ['No change']),
  ].join('\n');
  const problems = replay.problems.filter((problem) => problem.step === shown.number);
  paint(byId('problem'), problems, () =>
    problems.flatMap(({ line, call, failure, stack }) => [
      h('h2', {}, `${call.callback} failed in line ${line}`),
      h('pre', {}, [[failure.exception, failure.message].filter(Boolean).join(': '), ...stack].join('\n  ')),
    ]),
  );
}

function play() {
  if (!opened) return;
  const { firstMillis, lastMillis } = opened.replay;
  const origin = performance.now() - (millis < lastMillis ? millis : firstMillis);
  jumped = true;
  byId('play').textContent = 'Pause';
  player = setInterval(() => {
    const time = Math.min(lastMillis, performance.now() - origin);
    if (time === lastMillis) pause();
    void attempt(() => go({ millis: time }));
  }, FRAME_MILLIS);
}

function pause() {
  clearInterval(player);
  player = undefined;
  byId('play').textContent = 'Play';
}

/** @param {FileList | null | undefined} files */
function openFirst(files) {
  const file = files?.[0];
  if (file) void open(() => openFile(file));
}

/** Screens use the symbols of the playground's page. */
async function borrowIcons() {
  const page = new DOMParser().parseFromString(await (await fetch('index.html')).text(), 'text/html');
  document.body.prepend(...page.querySelectorAll('body > svg'));
}

byId('play').onclick = () => (player === undefined ? play() : pause());
byId('back').onclick = () => jump({ step: step - 1 });
byId('forward').onclick = () => jump({ step: step + 1 });
timeline.oninput = () => jump({ millis: timeline.valueAsNumber });
byId('match-form').onsubmit = submitting(() => open(() => openMatch(inputById('match-id').value.trim())));
byId('file').onchange = () => openFirst(inputById('file').files);
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  openFirst(event.dataTransfer?.files);
});
addEventListener('keydown', (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || (isTyping(event) && event.target !== timeline)) return;
  event.preventDefault();
  jump({ step: step + by });
});

await attempt(borrowIcons);
const gameId = new URLSearchParams(location.search).get('match');
if (gameId) {
  inputById('match-id').value = gameId;
  await open(() => openMatch(gameId));
}
