// Practice and puzzles: the player must find a move, and is told why.

import { ask } from './api.js';
import { GameTree } from './tree.js';
import { moveName, sideName } from './values.js';

const hints = {
  'win-in-one': 'There is a win at once.',
  block: 'There is a threat to stop.',
  'double-threat': 'Think of two threats at once.',
  'stacked-threats': 'Think of two threats, one above the other.',
  'forcing-chain': 'Think of moves that force a reply.',
  zugzwang: 'Think of who runs out of moves first.',
};
const themeOfFault = { 'missed-win': 'win-in-one', 'no-block': 'block' };

// A Task asks for a move in one position after another.
class Task {
  prompt = 'Getting ready…';
  feedback = '';
  overlay = null; // the reason that is drawn on the board, and the node that it starts from
  asked = null; // the node in which a move is wanted
  solved = false;
  help = 0; // 1 after the hint, 2 after the answer

  #attempt = null;

  constructor(session) { this.session = session; }

  get showsValues() { return false; }
  get awaitsMove() { return this.session.node === this.asked && !this.#attempt && !this.solved; }

  attempt(node) { this.#attempt = node; }

  begin(node, prompt) {
    Object.assign(this, { asked: node, prompt, feedback: '', overlay: null, solved: false, help: 0 });
    this.session.tree.current = node;
    this.#attempt = null;
  }

  askForHelp() {
    this.help = Math.min(this.help + 1, 2);
    this.#attempt = null;
    this.session.change((tree) => { tree.current = this.asked; });
  }

  async work(options) {
    await this.prepare(options);
    if (this.#attempt) await this.#judgeAttempt(options);
    else if (this.help > 0 && this.awaitsMove) await this.#giveHelp(options);
  }

  async #judgeAttempt(options) {
    const node = this.#attempt;
    const { verdict, reason } = await this.session.judge(node, options);
    this.session.tree.current = node;
    if (verdict === 'blunder') {
      const spoilsNothing = reason.line[0] === node.move; // otherwise it shows the move that was missed
      this.feedback = `${moveName(this.session.tree.game, node.move)} is not it. ${spoilsNothing ? reason.text : 'It misses a win.'} Try again.`;
      this.overlay = spoilsNothing ? { reason, node: this.asked } : null;
      this.session.tree.current = this.asked;
    } else {
      await this.accept(node, reason, options);
    }
    this.#attempt = null;
  }

  async #giveHelp(options) {
    const { session, asked } = this;
    const { position, moves } = await session.explain(asked, options);
    const best = this.best ?? position.line[0];
    const name = (square) => moveName(session.tree.game, square);
    if (this.help === 2) {
      this.feedback = `Play ${name(best)}. ${moves[best].text}`;
      this.overlay = { reason: moves[best], node: asked };
      return;
    }
    // Half of the moves, from a place that does not give the answer away.
    const { legal } = asked.position;
    const [count, at] = [Math.min(Math.ceil(legal.length / 2), 4), legal.indexOf(best)];
    const from = Math.max(Math.min(at - (asked.ply % count), legal.length - count), 0);
    const theme = this.theme ?? position.theme;
    this.feedback = `${hints[themeOfFault[theme] ?? theme] ?? ''} Look at ${legal.slice(from, from + count).map(name).join(', ')}.`.trim();
    this.overlay = null;
  }
}

// Practice goes through the blunders of the main line: the given side's, or both sides'.
export class Practice extends Task {
  title = 'Learn from your mistakes';
  nextLabel = 'Next';

  #side;
  #blunders = null;
  #index = -1;

  constructor(session, side) {
    super(session);
    this.#side = side;
  }

  get hasNext() { return this.asked !== null; }

  async prepare(options) {
    if (this.#blunders) return;
    const { session } = this;
    const line = session.tree.root.end.path;
    await session.judgeLine(line, options);
    const isOwn = ({ parent }) => !this.#side || parent.position.to_move === this.#side;
    this.#blunders = line.slice(1).filter((node) => isOwn(node) && session.knownOf(node).judgement.verdict === 'blunder');
    this.#advance();
  }

  next() { this.session.change(() => this.#advance()); }

  #advance() {
    const { session } = this;
    const blunder = this.#blunders[++this.#index];
    if (!blunder) {
      const prompt = this.#index === 0 ? 'There is no blunder in this game.' : 'That was the last one.';
      Object.assign(this, { prompt, asked: null, feedback: '', overlay: null });
      return;
    }
    const { best, reason } = session.knownOf(blunder).judgement;
    const played = `${sideName[blunder.parent.position.to_move]} played ${moveName(session.tree.game, blunder.move)}`;
    this.begin(blunder.parent, `${this.#index + 1} of ${this.#blunders.length}: ${played} here, a blunder. Find a better move.`);
    Object.assign(this, { best: best[0], theme: reason.theme });
  }

  accept(node, reason) {
    Object.assign(this, { solved: true, feedback: `Right. ${reason.text}`, overlay: null });
  }
}

// A Puzzle goes on, against the best defence, until the win is on the board.
export class Puzzle extends Task {
  title = 'Puzzle';
  nextLabel = 'Next puzzle';
  hasNext = true;

  #puzzle = null;

  constructor(session, seed, onNext) {
    super(session);
    Object.assign(this, { seed, next: onNext });
  }

  get showsValues() { return this.solved; }

  async prepare(options) {
    if (this.#puzzle) return;
    const { session, seed } = this;
    const { game } = session.tree.game;
    this.#puzzle = await ask('puzzle', { game, seed }, options);
    session.replaceTree(new GameTree(game));
    session.tree.play(...this.#puzzle.moves);
    this.title = `Puzzle, difficulty ${this.#puzzle.difficulty} of 5`;
    this.begin(session.node, `${sideName[session.node.position.to_move]} to move. Exactly one move wins.`);
  }

  async accept(node, reason, options) {
    const { session } = this;
    session.tree.promote();
    if (node.over) {
      Object.assign(this, { solved: true, prompt: 'Solved.', feedback: this.#puzzle.reason.text, overlay: null });
      return;
    }
    Object.assign(this, { feedback: 'Right.', overlay: null });
    await session.playEngine(20, options);
    this.begin(session.node, 'Right. Go on until the win is on the board.');
  }
}
