// The reasons: for the position, for the move that led to it, and for each move from it.

import { byId, element, setText } from './dom.js';
import { other } from './rules.js';
import { markOf, moveName, sideName } from './values.js';

const longestLine = 11;

export class Why {
  #session;
  #onChange;
  #pointedAt = null; // the square whose reason is shown in place of the position's
  #pinned = null; // a reason that is being stepped through, and the node that it starts from

  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    byId('show-last').onclick = () => {
      const { node } = session;
      this.#follow({ reason: session.knownOf(node).judgement.reason, node: node.parent }, 0);
    };
  }

  pointAt(square) {
    if (square === this.#pointedAt) return;
    this.#pointedAt = square;
    this.#onChange();
  }

  // #follow plays so many moves of a reason's line. All of it becomes a variation, to step through.
  #follow(shown, count) {
    this.#pinned = shown;
    this.#session.change((tree) => {
      const { path } = tree.add(shown.node, shown.reason.line);
      tree.current = path[shown.node.ply + count];
    });
  }

  // stepForward goes on with the line that is being shown, which need not be the main one.
  stepForward(tree) {
    const next = this.#pinned?.reason.line[tree.current.ply - this.#pinned.node.ply];
    if (next) tree.play(next);
    else tree.step(1);
  }

  // shown is the reason for the panel and the board, with its node and a name for its move.
  get shown() {
    const { node, task, hints, tree } = this.#session;
    if (task?.overlay?.node === node) return task.overlay;
    if (!hints) return null;
    const pinned = this.#pinned;
    const played = pinned && node.path.includes(pinned.node) ? node.moves.slice(pinned.node.ply) : null;
    if (!played?.every((move, i) => move === pinned.reason.line[i])) this.#pinned = null;
    const { position, moves } = this.#session.knownOf(node).explanation ?? {};
    const reason = moves?.[this.#pointedAt];
    if (reason) return { reason, node, name: moveName(tree.game, this.#pointedAt) };
    return this.#pinned ?? (position ? { reason: position, node } : null);
  }

  draw() {
    const { node, hints, tree: { game } } = this.#session;
    const shown = hints ? this.shown : null;
    setText(byId('why'), shown ? `${shown.name ? `${game.gravity ? 'Column ' : ''}${shown.name}: ` : ''}${shown.reason.text}` : '');
    this.#drawLine(shown);
    const { judgement, explanation } = hints ? this.#session.knownOf(node) : {};
    const mark = markOf(judgement);
    setText(byId('last-why'), judgement ? `${moveName(game, node.move)}${mark}: ${judgement.reason.text}` : '');
    byId('show-last').classList.toggle('unseen', !judgement);
    this.#drawOptions(explanation);
  }

  #drawLine(shown) {
    const { node, tree: { game } } = this.#session;
    const list = byId('line');
    const line = shown?.reason.line ?? [];
    const done = shown ? node.ply - shown.node.ply : 0;
    const signature = JSON.stringify([shown?.node.key, line, done]);
    if (list.dataset.signature === signature) return;
    list.dataset.signature = signature;
    const hadFocus = list.contains(document.activeElement);
    const from = Math.max(Math.min(done - 2, line.length - longestLine), 0);
    list.replaceChildren(...line.slice(from, from + longestLine).map((move, place) => {
      const i = from + place;
      const mover = i % 2 === 0 ? shown.node.position.to_move : other[shown.node.position.to_move];
      const button = element('button', mover, moveName(game, move));
      button.ariaLabel = `Step ${i + 1}: ${sideName[mover]} plays ${button.textContent}`;
      button.ariaCurrent = i + 1 === done ? 'step' : null;
      button.onclick = () => this.#follow(shown, i + 1);
      return element('li', '', button);
    }), ...(line.length > from + longestLine ? [element('li', 'more', '…')] : []));
    if (hadFocus) list.querySelector('[aria-current]')?.focus();
  }

  #drawOptions(explanation) {
    const { node, tree: { game } } = this.#session;
    const list = byId('options');
    if (list.explanation === explanation) return;
    list.explanation = explanation;
    list.replaceChildren(...node.position.legal.filter((square) => explanation?.moves[square]).map((square) => {
      const reason = explanation.moves[square];
      const button = element('button', '', element('b', '', moveName(game, square)), ` ${reason.text}`);
      button.onclick = () => this.#follow({ reason, node, name: moveName(game, square) }, 0);
      return element('li', '', button);
    }));
  }
}
