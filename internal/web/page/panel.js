// What stands beside the board: whose turn it is, the value, the task and the game.

import { byId, setText } from './dom.js';
import { drawGraph } from './graph.js';
import { drawMoves } from './moves.js';
import { isProved, markOf, sideName, verdict } from './values.js';

export function drawPanel(session) {
  const { tree, node, hints } = session;
  const goTo = (target) => session.change(() => { tree.current = target; });
  setText(byId('game-title'), title(tree.game));
  setText(byId('status'), status(session));
  byId('status').dataset.side = node.over ? node.position.winner ?? '' : node.position.to_move;
  drawValue(session, hints && !node.over ? session.knownOf(node).row : undefined);
  drawTask(session);
  drawMoves(session, goTo);

  const { line } = tree;
  const judgements = line.map((at) => (hints ? session.knownOf(at).judgement : undefined));
  // A judgement's values are for the side that moved.
  const rows = line.map(({ parent, position, over }, ply) => {
    const value = ply === 0 ? judgements[1]?.before : judgements[ply]?.after;
    return value && { ...value, to_move: (parent?.position ?? position).to_move, finished: over };
  });
  drawGraph(byId('graph'), rows, judgements.map(markOf), node.ply, (ply) => session.change(() => tree.step(ply - node.ply)));
  drawButtons(session);
}

// They are not disabled: that would drop the keyboard's focus.
function drawButtons(session) {
  const { tree, node, task } = session;
  const usable = {
    'to-start': node.parent, back: node.parent, forward: node !== node.end, 'to-end': node !== node.end,
    undo: session.ownTurn(-1), redo: session.ownTurn(1), 'engine-move': !node.over && !task,
    'main-line': tree.inVariation, promote: tree.inVariation, remove: node.parent && !task, restore: tree.canRestore && !task,
    practise: tree.root.children.length > 0,
    'task-help': task?.asked && !task.solved, 'task-next': task?.hasNext,
  };
  for (const [id, canBeUsed] of Object.entries(usable)) byId(id).ariaDisabled = !canBeUsed;
}

function title({ game, width, height, k, gravity }) {
  return { cfour: 'Connect Four', tictactoe: 'Tic-tac-toe' }[game] ?? `${k} in a row, ${width} × ${height}${gravity ? '' : ', no gravity'}`;
}

function status({ node: { position, over }, activity, engineSide }) {
  if (position.winner) return `${sideName[position.winner]} has won`;
  if (over) return 'Drawn';
  if (activity === 'moving') return `${sideName[position.to_move]} is thinking…`;
  return `${sideName[position.to_move]}${position.to_move === engineSide ? ', the engine,' : ''} to move`;
}

function drawValue({ activity, waiting }, row) {
  const doing = { busy: 'waiting for a free engine…', loading: 'loading the engine…' }[waiting] ?? (activity === 'analysing' && 'analysing…');
  const basis = row && (isProved(row) ? 'proved' : `depth ${row.depth}`);
  setText(byId('verdict'), row ? verdict(row) : '');
  setText(byId('effort'), [basis, doing].filter(Boolean).join(' · '));
}

function drawTask({ task }) {
  byId('task').hidden = !task;
  if (!task) return;
  setText(byId('task-title'), task.title);
  setText(byId('task-prompt'), task.prompt);
  setText(byId('task-feedback'), task.feedback);
  setText(byId('task-help'), task.help === 0 ? 'Hint' : 'Answer');
  setText(byId('task-next'), task.nextLabel);
}
