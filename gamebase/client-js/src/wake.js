/**
 * Calls back when a page is shown again or its network returns, and returns a function that stops that. Outside a
 * browser there are no such events.
 *
 * @param {() => void} woke
 */
export function onWake(woke) {
  const stop = new AbortController();
  const { signal } = stop;
  const { document } = globalThis;
  for (const event of ['online', 'pageshow']) globalThis.addEventListener?.(event, woke, { signal });
  document?.addEventListener('visibilitychange', () => document.hidden || woke(), { signal });
  return () => stop.abort();
}
