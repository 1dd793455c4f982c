// The dialogs for a new game and for pasted text.

import { readGame } from './api.js';
import { byId } from './dom.js';

// connect makes a dialog ask the server for a game. A refusal stays in the dialog, as text.
function connect(name, prepare, parameters, onGame) {
  const dialog = byId(`${name}-dialog`);
  const error = dialog.querySelector('.error');
  byId(`open-${name}`).onclick = () => {
    error.textContent = '';
    dialog.showModal();
    prepare();
  };
  dialog.querySelector('.cancel').onclick = () => dialog.close();
  dialog.querySelector('form').onsubmit = async (event) => {
    event.preventDefault();
    try {
      onGame(await readGame(parameters()));
      dialog.close();
    } catch (refusal) {
      error.textContent = refusal.message;
    }
  };
}

function chosenGame() {
  const [width, height, k] = ['width', 'height', 'k'].map((id) => byId(id).valueAsNumber);
  return `${byId('gravity').checked ? 'connect' : 'mnk'}-${width}x${height}-${k}`;
}

function choosePreset() {
  const presets = byId('preset');
  presets.value = [...presets.options].some(({ value }) => value === chosenGame()) ? chosenGame() : '';
}

function chooseShape(shape) {
  for (const id of ['width', 'height', 'k']) byId(id).value = shape[id];
  byId('gravity').checked = shape.gravity;
  choosePreset();
}

export function connectDialogs(session) {
  byId('preset').onchange = ({ target }) => {
    const [family, width, height, k] = target.value.split(/[-x]/);
    if (family) chooseShape({ width, height, k, gravity: family === 'connect' });
  };
  for (const id of ['width', 'height', 'k', 'gravity']) byId(id).oninput = choosePreset;
  connect('new', () => chooseShape(session.game), () => ({ game: chosenGame() }), (game) => session.show(game));

  const pasted = () => ({
    game: session.game.game,
    position: byId('paste-text').value,
    input: byId('paste-format').value,
    'zero-based': byId('zero-based').checked,
  });
  connect('paste', () => byId('paste-text').select(), pasted, (game) => {
    byId('engine').value = ''; // or it would move before the user has seen the position
    session.show(game);
  });

  // Pasting anywhere on the page loads the text.
  document.addEventListener('paste', (event) => {
    if (document.querySelector('dialog[open]')) return;
    event.preventDefault();
    byId('paste-text').value = event.clipboardData.getData('text');
    byId('open-paste').click();
    byId('paste-form').requestSubmit();
  });
}
