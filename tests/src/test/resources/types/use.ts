// Each line under a `ts-expect-error` comment must be refused.
import { GamebaseClient, getProfile } from './gamebase.js';
import type { Bazaar, Games } from './games.js';

const url = 'ws://127.0.0.1';

const quiz = new GamebaseClient<Games['quiz']>({ url });
quiz.send({ type: 'answer', index: 0, option: 2 });
quiz.on('view', (view) => view?.question?.options[0].toUpperCase());
quiz.create('quiz', { settings: { difficulty: 'hard', maxPlayers: 4 } });
// @ts-expect-error
quiz.send({ type: 'answer', index: 0 });
// @ts-expect-error
quiz.send({ type: 'answer', index: 0, option: '2' });
// @ts-expect-error
quiz.view?.phase === 'reslts';
// @ts-expect-error
quiz.view?.question.index;
// @ts-expect-error
quiz.updateSettings({ difficulty: 'HARD' });

const echo = new GamebaseClient<Games['echo']>({ url });
echo.onMessage('said', (said) => said.from.length + said.n);
// @ts-expect-error
echo.onMessage('sayd', () => {});
// @ts-expect-error
echo.onMessage('said', (said) => said.text);
// @ts-expect-error
echo.onMessage('stage', ({ stage }) => stage === 'runing');

const bazaar = new GamebaseClient<Games['bazaar']>({ url });
const count = (goods: Bazaar.Goods): number =>
  goods.type === 'coins' ? goods.count : goods.type === 'crate' ? goods.contents.map(count).length : 0;
bazaar.send({ type: 'offer', goods: { type: 'nothing' }, route: [], buyer: '76561198000000001' });
bazaar.choose({ choice: { metal: 'gold' } });
bazaar.on('profile', (profile) => profile.data?.coins.toFixed());
bazaar.on('view', (view) => view?.type === 'open' && view.weather.millimetres + view.page.items[0].x);
bazaar.on('view', (view) => view?.type === 'open' && view.buyers[0].length + view.times.at + view.motto.length);
// @ts-expect-error
bazaar.view?.goods;
// @ts-expect-error
bazaar.on('view', (view) => view?.type === 'open' && view.seats[0].length);
// @ts-expect-error
bazaar.send({ type: 'offer', goods: { type: 'coins', count: 1 }, route: [], buyer: '1' });
// @ts-expect-error
bazaar.send({ type: 'offer', goods: { type: 'nothing' }, route: [], buyer: 1 });
// @ts-expect-error
bazaar.choose({ choice: { metal: 'tin' } });
// @ts-expect-error
getProfile<Games['bazaar']>(url, 'token', 'ann', 'bazaar').then((profile) => profile.data?.gems);

const untyped = new GamebaseClient({ url });
untyped.send({ type: 'anything', with: 1 });
untyped.onMessage(url, (payload) => payload.any.thing);
untyped.on('view', (view) => view.any.thing);
untyped.updateSettings({ any: 1 });
untyped.view.any.thing;
untyped.lobby?.phase === url && untyped.lobby.settings.any.thing;
