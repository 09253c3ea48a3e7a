// Applies the deltas that the server wrote for random edits. The Java tests run it: node apply-deltas.js FILE
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { applyDelta } from '../src/delta.js';

let held;
let count = 0;
for (const line of readFileSync(process.argv[2], 'utf8').trim().split('\n')) {
  const { view, delta } = JSON.parse(line);
  const whole = JSON.parse(view);
  held = delta ? applyDelta(held, delta) : whole;
  assert.deepEqual(held, whole);
  assert.equal(JSON.stringify(held), JSON.stringify(whole), 'The members are in another order');
  if (delta) count++;
}
console.log(`${count} deltas applied`);
