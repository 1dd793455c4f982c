// The list of moves, with each variation in a list of its own.

import { byId, element, setText } from './dom.js';
import { markOf, moveName, sideName } from './values.js';

const markNames = { '??': 'a blunder', '?': 'a likely mistake' };

let buttons = new Map(); // by a node's key
let drawn = { tree: null, shape: '' };

function itemsFrom(first, goTo) {
  const items = [];
  for (let node = first; node; [node] = node.children) {
    const button = element('button', '');
    button.onclick = goTo.bind(null, node);
    buttons.set(node.key, { button, node });
    items.push(element('li', '', button));
    for (const sibling of node.beginsVariation ? [] : node.parent.children.slice(1)) {
      const variation = element('ol', '', ...itemsFrom(sibling, goTo));
      variation.ariaLabel = 'Variation';
      items.push(element('li', 'variation', variation));
    }
  }
  return items;
}

// drawMoves keeps its buttons while the tree keeps its shape, and the focus in any case.
export function drawMoves(session, goTo) {
  const { tree, hints } = session;
  const list = byId('moves');
  const shape = tree.root.leaves.map(({ key }) => key).join();
  const hadFocus = list.contains(document.activeElement);
  const stale = [...buttons.values()].some(({ node }) => !node.parent.children.includes(node));
  if (tree !== drawn.tree || shape !== drawn.shape || stale) {
    [drawn, buttons] = [{ tree, shape }, new Map()];
    list.replaceChildren(...itemsFrom(tree.root.children[0], goTo));
  }
  const reachable = tree.current.parent ? tree.current : tree.root.children[0];
  for (const { button, node } of buttons.values()) {
    const [mover, name] = [node.parent.position.to_move, moveName(tree.game, node.move)];
    const mark = hints ? markOf(session.knownOf(node).judgement) : '';
    setText(button, name + mark);
    button.className = `${mover}${mark ? ' marked' : ''}`;
    button.title = button.ariaLabel = `Move ${node.ply}: ${sideName[mover]} plays ${name}${mark ? `, ${markNames[mark]}` : ''}`;
    button.ariaCurrent = node === tree.current ? 'step' : null;
    button.tabIndex = node === reachable ? 0 : -1;
  }
  if (hadFocus) buttons.get(reachable?.key)?.button.focus({ preventScroll: true });
}
