// Joins the page's controls to the session.

import { readGame } from './api.js';
import { Board } from './board.js';
import { connectDialogs } from './dialogs.js';
import { byId, setText } from './dom.js';
import { columnOf, readAddress, writeAddress } from './link.js';
import { drawPanel } from './panel.js';
import { Session } from './session.js';

const settings = () => ({
  engine: byId('engine').value,
  level: byId('level').valueAsNumber,
  movetime: Number(byId('movetime').value),
  hints: byId('hints').checked,
});

const session = new Session(settings, draw);
const board = new Board(byId('board'), (choose) => session.play(choose));
let linkProblem = '';

function draw() {
  const { game, ply, position } = session;
  const { hints } = settings();
  const problem = session.problem || linkProblem;
  byId('problem').hidden = !problem;
  setText(byId('problem-text'), problem);
  setText(byId('retry'), session.problem ? 'Try again' : 'Close');
  if (!game) return;
  document.body.classList.toggle('no-hints', !hints);
  document.body.dataset.activity = session.activity;
  drawLevel();
  board.draw({ game, position, hints, lastMove: game.moves[ply - 1], row: hints ? session.rowAt(ply) : undefined, locked: session.enginesTurn });
  drawPanel(session, hints);
  writeAddress(session, settings());
}

function drawLevel() {
  const { value, max } = byId('level');
  setText(byId('level-text'), value === max ? `${value}, full strength` : value);
}

async function copyLink({ target }) {
  const noticeTime = 1500;
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = 'Copied';
    setTimeout(() => { target.textContent = 'Copy link'; }, noticeTime);
  } catch {
    prompt('Copy this link:', location.href); // only localhost and HTTPS pages have a clipboard
  }
}

function pressKey(event) {
  const typing = event.target.closest('dialog, select, input[type=range]');
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const id = {
    ArrowLeft: 'back', ',': 'back', ArrowRight: 'forward', '.': 'forward',
    Home: 'to-start', End: 'to-end', u: 'undo', r: 'redo', e: 'engine-move',
  }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (id) {
    event.preventDefault();
    byId(id).click();
  } else if (session.game.gravity && /^[1-9]$/.test(event.key)) {
    session.play((square) => columnOf(square) === Number(event.key));
  }
}

function connectControls() {
  const actions = {
    'to-start': () => session.step(-Infinity),
    back: () => session.step(-1),
    forward: () => session.step(1),
    'to-end': () => session.step(Infinity),
    undo: () => session.stepToOwnTurn(-1),
    redo: () => session.stepToOwnTurn(1),
    'engine-move': () => session.think({ moveNow: true }),
    'copy-link': copyLink,
    retry: () => {
      linkProblem = '';
      session.think();
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId('settings').onchange = () => session.think();
  byId('level').oninput = drawLevel;
  document.addEventListener('keydown', pressKey);
  connectDialogs(session);
}

async function start() {
  const { position, ply, engine, level } = readAddress();
  byId('engine').value = engine;
  if (level !== undefined) byId('level').value = level;
  const game = await readGame({ position }).catch((refusal) => {
    linkProblem = `This link holds no game: ${refusal.message}`;
    return readGame({});
  });
  session.show(game, ply);
  connectControls();
}

byId('retry').onclick = () => location.reload();
start().catch((error) => session.fail(error));
