// The service worker. The build puts version and files above this line.
/* global version, files */

const prefix = `inarow ${registration.scope} `; // another copy may share the host
const cacheName = prefix + version;

self.addEventListener('install', (event) => {
  const requests = files.map((name) => new Request(name, { cache: 'no-cache' }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

self.addEventListener('activate', (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))).then(() => clients.claim()));
});

async function answer(request) {
  const address = request.url.split('?')[0];
  const cache = await caches.open(cacheName);
  const kept = await cache.match(address === registration.scope ? 'index.html' : address);
  // Some hosts redirect index.html to its folder, and a browser refuses a page that was redirected before.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
});
