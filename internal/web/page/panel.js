// What stands beside the board: whose turn it is, the value, the best line and the moves.

import { byId, element, setText } from './dom.js';
import { drawGraph } from './graph.js';
import { columnOf } from './link.js';
import { isProved, judge, sideName, verdict } from './values.js';

const other = { first: 'second', second: 'first' };
const markNames = { '??': 'a blunder', '?': 'a likely mistake' };
const longestLine = 12;

export function drawPanel(session, hints) {
  const { game, ply, position } = session;
  const rows = game.positions.map((_, at) => (hints ? session.rowAt(at) : undefined));
  const marks = rows.map((row, at) => (at > 0 ? judge(rows[at - 1], game.moves[at - 1], row) : ''));
  const goTo = (at) => session.step(at - session.ply);

  setText(byId('game-title'), title(game));
  setText(byId('status'), status(session));
  byId('status').dataset.side = session.over ? position.winner ?? '' : position.to_move;
  byId('state').classList.toggle('over', session.over);
  drawValue(session, rows[ply]);
  drawGraph(byId('graph'), rows, marks, ply, goTo);
  drawMoves(session, marks, goTo);
  // Not disabled: that would drop the keyboard's focus.
  for (const id of ['undo', 'to-start', 'back']) byId(id).ariaDisabled = ply === 0;
  for (const id of ['redo', 'to-end', 'forward']) byId(id).ariaDisabled = session.atEnd;
  byId('engine-move').ariaDisabled = session.over;
}

function title({ game, width, height, k, gravity }) {
  return { cfour: 'Connect Four', tictactoe: 'Tic-tac-toe' }[game] ?? `${k} in a row, ${width} × ${height}${gravity ? '' : ', no gravity'}`;
}

function status({ position, over, activity }) {
  if (position.winner) return `${sideName[position.winner]} has won`;
  if (over) return 'Drawn';
  return `${sideName[position.to_move]} ${activity === 'moving' ? 'is thinking…' : 'to move'}`;
}

function drawValue({ activity, position }, row) {
  const doing = { waiting: 'waiting for a free engine…', analysing: 'analysing…' }[activity];
  const basis = row && (isProved(row) ? 'proved' : `depth ${row.depth}`);
  setText(byId('verdict'), row && !row.finished ? verdict(row) : '');
  setText(byId('effort'), [basis, doing].filter(Boolean).join(' · '));
  const line = row?.line ?? [];
  const moverOf = (i) => (i % 2 === 0 ? position.to_move : other[position.to_move]);
  byId('line').replaceChildren(
    ...line.slice(0, longestLine).map((move, i) => element('li', moverOf(i), move)),
    ...(line.length > longestLine ? [element('li', 'more', '…')] : []),
  );
}

// drawMoves keeps the buttons that it has, and so the focus.
function drawMoves({ game, ply }, marks, goTo) {
  const list = byId('moves');
  while (list.children.length > game.moves.length) list.lastChild.remove();
  for (const [i, square] of game.moves.entries()) {
    if (!list.children[i]) {
      list.append(element('li', '', element('button', '')));
      list.lastChild.firstChild.onclick = () => goTo(i + 1);
    }
    const button = list.children[i].firstChild;
    const [mover, mark, name] = [game.positions[i].to_move, marks[i + 1], game.gravity ? columnOf(square) : square];
    setText(button, name + mark);
    button.className = `${mover}${mark ? ' marked' : ''}`;
    button.title = button.ariaLabel = `Move ${i + 1}: ${sideName[mover]} plays ${name}${mark ? `, ${markNames[mark]}` : ''}`;
    button.ariaCurrent = i + 1 === ply ? 'step' : null;
    button.tabIndex = i + 1 === Math.max(ply, 1) ? 0 : -1;
  }
}
