// Turns keys and a held pointer into the arena's `move` messages.

import { isTyping } from '../dom.js';

/** @type {Record<string, number[]>} */
const KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
};

/** Nearer to the pointer than this, the player slows down, and so does not overshoot. */
const BRAKING_DISTANCE = 50;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./index.js').Table} table
 * @param {() => {x: number, y: number} | undefined} position where the viewer's player is drawn
 */
export function steer(canvas, { client, signal }, position) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @type {PointerEvent | null} */
  let pointer = null;
  let sent = '';

  function update() {
    /** @type {import('./arena.js').View | null} */
    const view = client.view;
    const me = position();
    if (!view || !me || client.status !== 'open') return;
    let [dx, dy] = [0, 1].map((axis) => Math.sign([...held].reduce((sum, key) => sum + KEYS[key][axis], 0)));
    if (pointer) {
      const scale = view.width / canvas.clientWidth;
      const [x, y] = [pointer.offsetX * scale - me.x, pointer.offsetY * scale - me.y];
      [dx, dy] = [x, y].map((part) => Math.round((10 * part) / Math.max(BRAKING_DISTANCE, Math.hypot(x, y))) / 10);
    }
    if (sent === `${dx},${dy}`) return;
    sent = `${dx},${dy}`;
    // A move that is refused came as the match ended, which the page shows anyway.
    void client.send({ type: 'move', dx, dy }, { newestOnly: true });
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!(event.code in KEYS) || isTyping(event)) return;
    event.preventDefault();
    held.add(event.code);
    update();
  }

  function release() {
    held.clear();
    pointer = null;
    update();
  }

  /** @param {PointerEvent} event */
  function point(event) {
    canvas.setPointerCapture(event.pointerId);
    pointer = event;
    update();
  }

  addEventListener('keydown', press, { signal });
  addEventListener('keyup', (event) => held.delete(event.code) && update(), { signal });
  addEventListener('blur', release, { signal });
  canvas.addEventListener('pointerdown', point);
  // Only views, not pointer moves, lead to a message: that keeps them to 20 a second.
  canvas.addEventListener('pointermove', (event) => (pointer &&= event));
  canvas.addEventListener('lostpointercapture', release);
  // The game stops a player who is disconnected, so the heading has to be sent again.
  for (const stop of [client.on('view', update), client.on('status', () => (sent = ''))]) {
    signal.addEventListener('abort', stop);
  }
}
