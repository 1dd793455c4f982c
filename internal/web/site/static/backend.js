// The engine in a worker. This has the exports of the page's own backend.js, which calls a server.

let engine = null; // a promise of the worker, once it is ready
let loaded = false;
let lastId = 0;
const requests = new Map(); // by id

function start() {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL('worker.js', import.meta.url));
    const fail = (cause) => {
      const error = new Error(`The engine could not be ${loaded ? 'run' : 'loaded'} (${cause}).`);
      worker.terminate();
      [engine, loaded] = [null, false];
      for (const request of requests.values()) request.reject(error);
      requests.clear();
      reject(error);
    };
    worker.onerror = (event) => fail(event.message ?? 'a file is missing');
    worker.onmessage = ({ data }) => {
      if (data.failure) return fail(data.failure);
      if (data.ready) {
        loaded = true;
        keepForOffline();
        return resolve(worker);
      }
      if (data.value) return requests.get(data.id)?.onValue(JSON.parse(data.value));
      requests.get(data.id)?.resolve(data);
      requests.delete(data.id);
    };
  });
}

// Browsers allow this only over HTTPS and on localhost. Elsewhere the page works, but not offline.
function keepForOffline() {
  navigator.serviceWorker?.register(new URL('offline.js', import.meta.url)).catch(() => {});
}

engine = start();
engine.catch(() => {}); // the first request tries again, and reports

export async function request(route, query, onValue, { signal, onWait }) {
  if (!loaded) onWait('loading');
  const worker = await (engine ??= start());
  signal.throwIfAborted();
  onWait('');
  const id = ++lastId;
  const cancel = () => worker.postMessage({ id });
  signal.addEventListener('abort', cancel);
  try {
    return await new Promise((resolve, reject) => {
      requests.set(id, { onValue, resolve, reject });
      worker.postMessage({ id, route, query });
    });
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
