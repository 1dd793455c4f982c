// Runs the engine. Its messages are { ready }, { failure }, and for a request { id, value } and { id, status, cause }.

importScripts('wasm_exec.js');

const cancels = new Map(); // by request
const wakers = [];
const { port1, port2 } = new MessageChannel(); // a timer would wait 4 ms each time
port1.onmessage = () => wakers.shift()();

self.inarowHost = {
  afterEvents(wake) {
    wakers.push(wake);
    port2.postMessage(null);
  },
  ready(answer) {
    self.onmessage = ({ data: { id, route, query } }) => {
      if (!route) return cancels.get(id)?.();
      let ended = false;
      const cancel = answer(route, query, (value) => postMessage({ id, value }), (status, cause) => {
        ended = true;
        cancels.delete(id);
        postMessage({ id, status, cause });
      });
      if (!ended) cancels.set(id, cancel);
    };
    postMessage({ ready: true });
  },
};

async function run() {
  const response = await fetch('engine.bin');
  if (!response.ok) throw new Error(`status ${response.status}`);
  const code = await new Response(response.body.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  const go = new Go();
  await go.run((await WebAssembly.instantiate(code, go.importObject)).instance);
  throw new Error('it has stopped');
}

run().catch((error) => postMessage({ failure: error.message }));
