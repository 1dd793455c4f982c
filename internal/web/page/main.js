// Joins the page's controls and its address to the session.

import { Board } from './board.js';
import { connectDialogs } from './dialogs.js';
import { byId, setText } from './dom.js';
import { drawPanel } from './panel.js';
import { columnOf, other } from './rules.js';
import { Session } from './session.js';
import { recall, remember, settings } from './settings.js';
import { Practice, Puzzle } from './tasks.js';
import { GameTree } from './tree.js';
import { Why } from './why.js';

const session = new Session(settings, draw);
const why = new Why(session, draw);
const board = new Board(byId('board'), {
  // The second click of a double one would be a move after the engine's.
  onPlay: (choose, repeated) => (repeated && (session.engineSide || session.task)) || session.play(choose),
  onPoint: (squares) => why.pointAt(squares.find((square) => session.node.position.legal.includes(square)) ?? null),
});
let linkProblem = '';

function draw() {
  const { tree, node, hints, locked } = session;
  const problem = session.problem || linkProblem;
  byId('problem').hidden = !problem;
  setText(byId('problem-text'), problem);
  setText(byId('retry'), session.problem ? 'Try again' : 'Close');
  document.body.classList.toggle('no-hints', !hints);
  document.body.dataset.activity = session.activity;
  drawLevel();
  const { shown } = why;
  const reason = shown && { ...shown.reason, line: shown.reason.line.slice(node.ply - shown.node.ply) };
  board.draw({ game: tree.game, position: node.position, hints, locked, reason, lastMove: node.move, row: hints ? session.knownOf(node).row : undefined });
  drawPanel(session);
  why.draw();
  writeAddress();
}

function drawLevel() {
  const { value, max } = byId('level');
  setText(byId('level-text'), value === max ? `${value}, full strength` : value);
}

// The address holds the whole tree and the place in it, so history and reloads need nothing else.
function writeAddress() {
  const { tree, task, engineSide: engine } = session;
  let parameters = tree.toParameters();
  if (task?.seed && !task.solved) parameters = new URLSearchParams({ game: tree.game.game, puzzle: task.seed });
  if (engine) for (const [name, value] of Object.entries({ engine, level: settings().level })) parameters.set(name, value);
  try {
    if (`?${parameters}` !== location.search) history.replaceState(null, '', `?${parameters}`);
  } catch { /* Safari limits how often; the next change writes it again */ }
}

function readAddress() {
  const given = new URLSearchParams(location.search);
  // The engine does not play on in a game that someone has sent, unless the link says so.
  const fromLink = ['pos', 'moves', 'fen', 'puzzle'].some((name) => given.has(name)) ? { engine: '' } : {};
  for (const name of ['engine', 'level'].filter((setting) => given.has(setting))) fromLink[name] = given.get(name);
  recall(fromLink);
  let tree = new GameTree('cfour');
  try {
    [tree, linkProblem] = [GameTree.fromParameters(given), ''];
  } catch (refusal) {
    linkProblem = `This link holds no game: ${refusal.message}`;
  }
  session.show(tree, /^\d+$/.test(given.get('puzzle')) ? new Puzzle(session, given.get('puzzle'), startPuzzle) : null);
}

// open leaves the game on the board in the browser's history.
function open(tree, task = null) {
  history.pushState(null, '');
  linkProblem = '';
  session.show(tree, task);
}

function startPuzzle() {
  byId('engine').value = '';
  open(new GameTree(session.tree.game.game), new Puzzle(session, 1 + Math.floor(Math.random() * 1e6), startPuzzle));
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
  if (event.target.closest('dialog') || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const ownsArrows = event.target.closest('select, input[type=range]');
  const id = {
    ',': 'back', '.': 'forward', u: 'undo', r: 'redo', e: 'engine-move', m: 'main-line',
    ...(!ownsArrows && { ArrowLeft: 'back', ArrowRight: 'forward', Home: 'to-start', End: 'to-end' }),
  }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const isColumn = /^[1-9]$/.test(event.key) && session.tree.game.gravity;
  if (id || isColumn) event.preventDefault();
  if (id) byId(id).click();
  else if (isColumn && !event.repeat) session.play((square) => columnOf(square) === Number(event.key));
}

function connectControls() {
  const changing = (alter) => () => session.change(alter);
  const actions = {
    'to-start': changing((tree) => tree.step(-Infinity)),
    back: changing((tree) => tree.step(-1)),
    forward: changing((tree) => why.stepForward(tree)),
    'to-end': changing((tree) => tree.step(Infinity)),
    undo: () => session.stepToOwnTurn(-1),
    redo: () => session.stepToOwnTurn(1),
    'main-line': changing((tree) => tree.returnToMainLine()),
    promote: changing((tree) => tree.promote()),
    remove: changing((tree) => tree.remove()),
    restore: changing((tree) => tree.restore()),
    'engine-move': () => session.moveNow(),
    'copy-link': copyLink,
    'start-puzzle': startPuzzle,
    practise: () => session.startTask(new Practice(session, other[settings().engine])),
    'task-help': () => session.task.askForHelp(),
    'task-next': () => session.task.next(),
    'task-stop': () => session.startTask(null),
    retry: () => {
      linkProblem = '';
      session.think();
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = (event) => { if (byId(id).ariaDisabled !== 'true') action(event); };
  }
  byId('settings').onchange = ({ target }) => {
    remember(target);
    session.think();
  };
  byId('level').oninput = drawLevel;
  // A drop-down would take a digit for the start of a choice.
  byId('settings').onkeypress = (event) => { if (/\d/.test(event.key)) event.preventDefault(); };
  document.addEventListener('keydown', pressKey);
  addEventListener('popstate', readAddress);
  connectDialogs(session, open, (tree) => {
    byId('engine').value = ''; // or it would move before the user has seen the position
    open(tree);
  });
}

readAddress();
connectControls();
