// The engine's API; docs/web.md describes it.

import { request } from './backend.js';

const [ok, busy] = [200, 429];
const [firstPause, noticeablePause, longestPause] = [10, 80, 1000];

// ask returns the last value of an answer, and passes each to onValue. It waits while every engine
// is busy, until signal aborts. onWait is told what it is waiting for, or ''.
export async function ask(route, parameters, { signal = new AbortController().signal, onWait = () => {}, onValue } = {}) {
  for (let pause = firstPause; ; pause = Math.min(2 * pause, longestPause)) {
    let last;
    const take = (value) => {
      if (!signal.aborted) onValue?.(value);
      last = value;
    };
    const { status, cause } = await request(route, String(new URLSearchParams(parameters)), take, { signal, onWait });
    signal.throwIfAborted();
    if (status === ok) return last;
    if (status !== busy) throw new Error(cause);
    if (pause >= noticeablePause) onWait('busy');
    await new Promise((resolve) => { setTimeout(resolve, pause); });
  }
}
