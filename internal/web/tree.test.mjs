import assert from 'node:assert/strict';
import test from 'node:test';

import { GameTree } from './page/tree.js';

const linked = (query) => GameTree.fromParameters(new URLSearchParams(query));
const linesOf = (tree) => tree.root.leaves.map(({ key }) => key);

function withVariation() {
  const tree = linked('pos=4453&ply=2');
  tree.play('7', '7');
  return tree;
}

test('trying a move opens a variation, and the game stays', () => {
  const tree = withVariation();
  assert.deepEqual(linesOf(tree), ['d1d2e1c1', 'd1d2g1g2']);
  assert.ok(tree.inVariation);
  tree.returnToMainLine();
  assert.equal(tree.current.key, 'd1d2');
  tree.play('5');
  tree.step(Infinity);
  assert.equal(tree.current.key, 'd1d2e1c1');
  assert.equal(linesOf(tree).length, 2);
});

test('a variation can become the main line', () => {
  const tree = withVariation();
  tree.promote();
  assert.deepEqual(linesOf(tree), ['d1d2g1g2', 'd1d2e1c1']);
  assert.ok(!tree.inVariation);
});

test('what is deleted comes back in its place, beside what was played since', () => {
  const tree = withVariation();
  tree.returnToMainLine();
  tree.step(1);
  tree.remove();
  assert.deepEqual(linesOf(tree), ['d1d2g1g2']);
  tree.play('5', '1');
  tree.restore();
  assert.deepEqual(linesOf(tree), ['d1d2e1c1', 'd1d2e1a1', 'd1d2g1g2']);
  assert.equal(tree.current.key, 'd1d2e1');
  assert.ok(!tree.canRestore);
});

test("undo never ends on the other side's turn", () => {
  const tree = linked('pos=445');
  for (const ply of [1, 1]) {
    tree.stepToTurnOf('second', -1);
    assert.equal(tree.current.ply, ply);
  }
  tree.stepToTurnOf('second', 1);
  assert.equal(tree.current.ply, 3);
});

test('any tree comes back whole from its link and from its PGN', () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const [game, fen] of [['cfour'], ['tictactoe'], ['connect-12x5-4'], ['mnk-10x11-5'], ['cfour', '7/7/7/7/7/3P3']]) {
    for (let round = 0; round < 10; round++) {
      const tree = new GameTree(game, fen);
      for (let action = 0; action < 60; action++) {
        const { legal } = tree.current.position;
        if (below(4) === 0 || legal.length === 0) tree.step(-below(5));
        else if (below(20) === 0) tree.promote();
        else tree.play(legal[below(legal.length)]);
      }
      const fromLink = linked(String(tree.toParameters()));
      assert.deepEqual([linesOf(fromLink), fromLink.current.key], [linesOf(tree), tree.current.key]);
      const fromPGN = new GameTree(game, fen);
      fromPGN.play(...tree.root.end.moves);
      fromPGN.addVariations(tree.toPGN());
      assert.deepEqual(linesOf(fromPGN), linesOf(tree));
    }
  }
});

test('comments and marks in a PGN hide no variation', () => {
  const tree = linked('pos=445');
  tree.addVariations('[Event "(a)"]\n\n1. d1! {no (move)} d2 $2 (1... c1 2.c2?! (2. b1)) ; (more\n2. e1 *');
  assert.deepEqual(linesOf(tree), ['d1d2e1', 'd1c1c2', 'd1c1b1']);
});

test('a bad link says why', () => {
  for (const [query, cause] of Object.entries({
    'pos=48': /"8" is not a legal move/, 'pos=12121213': /"3"/, 'game=chess': /no game/, 'game=connect-15x15-4': /8 columns/,
    'fen=7/7/7/7/3P3/7': /floating/, 'fen=3/3/3': /no board/, 'fen=7/7/7/7/7/PP5': /counts/,
  })) assert.throws(() => linked(query), cause);
});
