// The server's API; docs/web.md describes it.

const firstPause = 50;
const longestPause = 1000;

// get waits while every engine is busy, until signal aborts.
async function get(route, parameters, { signal, onBusy } = {}) {
  for (let pause = firstPause; ; pause = Math.min(2 * pause, longestPause)) {
    const response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`, { signal }).catch((error) => {
      throw signal?.aborted ? error : new Error('No answer from the server. Is inarow serve still running?');
    });
    if (response.ok) return response;
    // Far past the limit of size, the refusal is not JSON.
    const cause = response.status === 431 ? 'the text is too long' : (await response.json()).error;
    if (response.status !== 429) throw new Error(cause);
    onBusy?.();
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

export async function readGame(parameters) {
  return (await get('game', parameters)).json();
}

export async function chooseMove(parameters, options) {
  return (await (await get('move', parameters, options)).json()).move;
}

export async function analyze(parameters, options) {
  return (await get('analyze', parameters, options)).json();
}

// analyzeAsFound yields ever better rows.
export async function* analyzeAsFound(parameters, options) {
  const response = await get('analyze', { ...parameters, stream: true }, options);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ''; ;) {
    const { value, done } = await reader.read();
    if (done) return;
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop();
    if (lines.length > 0) yield JSON.parse(lines.at(-1));
  }
}
