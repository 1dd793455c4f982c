// Calls the server. The static site has another file of this name, which calls a worker.

const silence = 1500; // milliseconds without an answer, after which the server is asked if it is there
const noAnswer = () => new Error('No answer from the server. Is inarow serve still running?');

// watch aborts a request if the server stops answering, which looks the same as a long search.
function watch(request) {
  let timer;
  const check = async () => {
    try {
      await fetch('api/game', { signal: AbortSignal.timeout(2 * silence) });
      if (!request.signal.aborted) timer = setTimeout(check, silence);
    } catch {
      request.abort();
    }
  };
  timer = setTimeout(check, silence);
  request.signal.addEventListener('abort', () => clearTimeout(timer));
}

// request passes onValue each value of the answer, and returns its status and the cause of a refusal.
export async function request(route, query, onValue, { signal }) {
  const own = new AbortController();
  const lost = (error) => { throw signal.aborted ? error : noAnswer(); };
  watch(own);
  try {
    const response = await fetch(`api/${route}?${query}`, { signal: AbortSignal.any([signal, own.signal]) }).catch(lost);
    // Far past the limit of size, the refusal is not JSON.
    if (response.status === 431) return { status: response.status, cause: 'the text is too long' };
    if (!response.ok) return { status: response.status, cause: (await response.json().catch(lost)).error };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unfinished = ''; ;) {
      const { value, done } = await reader.read().catch(lost);
      if (done) return { status: response.status };
      const lines = (unfinished + value).split('\n');
      unfinished = lines.pop();
      if (lines.length > 0) onValue(JSON.parse(lines.at(-1)));
    }
  } finally {
    own.abort();
  }
}
