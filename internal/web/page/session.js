// The game on the page, and the searches that it needs. Only one runs at a time.

import { ask } from './api.js';
import { other } from './rules.js';

const glanceTime = 100; // milliseconds for a first verdict on each move
const explainTime = 400; // at most, since reasons need proofs and those are in the table by then
const leastMoveTime = 250; // so that the engine's stone is seen to be an answer

export class Session {
  tree = null;
  task = null; // a puzzle or a practice, which then has the say
  activity = ''; // 'moving', 'analysing' or ''
  waiting = ''; // for an engine that is 'busy' or 'loading'
  problem = '';

  #settings;
  #onChange;
  #known = new Map(); // by a node's key: its row, explanation and judgement, and the time that each was given
  #searches = new AbortController();
  #owesMove = null; // the node in which the engine has been told to move

  // settings returns the user's choices; onChange is called when there is something new to show.
  constructor(settings, onChange) {
    this.#settings = settings;
    this.#onChange = onChange;
  }

  get node() { return this.tree.current; }
  get hints() { return this.task ? this.task.showsValues : this.#settings().hints; }
  get engineSide() { return this.task ? '' : this.#settings().engine; }
  get locked() { return this.task ? !this.task.awaitsMove : this.node.position.to_move === this.engineSide; }

  knownOf({ key }) {
    if (!this.#known.has(key)) this.#known.set(key, {});
    return this.#known.get(key);
  }

  // show puts another game on the board.
  show(tree, task = null) {
    this.replaceTree(tree);
    this.startTask(task);
  }

  replaceTree(tree) {
    this.tree = tree;
    this.#known.clear();
  }

  startTask(task) {
    this.task = task;
    this.change(() => {});
  }

  // change lets a function move about in the tree, or alter it.
  change(alter) {
    alter(this.tree);
    this.#owesMove = null;
    this.think();
  }

  // play makes the move that choose picks from the legal ones.
  play(choose) {
    const square = this.node.position.legal.find(choose);
    if (!square || this.locked) return;
    this.tree.play(square);
    this.task?.attempt(this.node);
    this.#owesMove = this.node.position.to_move === this.engineSide ? this.node : null;
    this.think();
  }

  ownTurn(direction) { return this.tree.turnOf(other[this.engineSide], direction); }

  stepToOwnTurn(direction) { this.change((tree) => tree.stepToTurnOf(other[this.engineSide], direction)); }

  moveNow() {
    if (!this.task) this.#owesMove = this.node;
    this.think();
  }

  // think drops the search in hand, and starts those that are needed now.
  async think() {
    this.#searches.abort();
    const { signal } = (this.#searches = new AbortController());
    const onWait = (waiting) => {
      if (signal.aborted || waiting === this.waiting) return;
      this.waiting = waiting;
      this.#onChange();
    };
    const options = { signal, onWait };
    this.problem = this.waiting = '';
    try {
      this.report('');
      await this.task?.work(options);
      while (this.#isToMove) await this.#letEngineMove(options);
      if (this.hints) await this.#analyze(options);
      signal.throwIfAborted();
      this.report('');
    } catch (error) {
      if (signal.aborted) return;
      this.problem = error.message;
      this.report('');
    }
  }

  report(activity) {
    this.activity = activity;
    this.waiting = '';
    this.#onChange();
  }

  get #isToMove() {
    const { node } = this;
    return !node.over && (node === this.#owesMove || (node.position.to_move === this.engineSide && node === node.end));
  }

  #ask(route, node, parameters, options) {
    options.signal.throwIfAborted();
    return ask(route, { game: this.tree.game.game, position: this.tree.textOf(node), ...parameters }, options);
  }

  // playEngine plays a move in the current position.
  async playEngine(level, options) {
    this.report('moving');
    const pause = new Promise((resolve) => { setTimeout(resolve, leastMoveTime); });
    const { move } = await this.#ask('move', this.node, { level, movetime: this.#settings().movetime }, options);
    await pause;
    options.signal.throwIfAborted();
    this.tree.play(move);
    this.report('');
  }

  async #letEngineMove(options) {
    await this.playEngine(this.#settings().level, options);
    this.#owesMove = null;
  }

  async #analyze(options) {
    const { node } = this;
    const { movetime } = this.#settings();
    const known = this.knownOf(node);
    if (!node.over && !(known.rowTime >= movetime)) {
      this.report('analysing');
      const onValue = (row) => {
        known.row = row;
        this.report('analysing');
      };
      await this.#ask('analyze', node, { movetime, stream: true }, { ...options, onValue });
      Object.assign(known, { rowTime: movetime, explanation: undefined });
    }
    if (!node.over) await this.explain(node, options);
    await this.judgeLine(this.tree.line, options);
  }

  async explain(node, options) {
    const known = this.knownOf(node);
    const movetime = Math.min(this.#settings().movetime, explainTime);
    known.explanation ??= await this.#ask('explain', node, { movetime }, options);
    return known.explanation;
  }

  // judge returns the verdict on the move that led to a node.
  async judge(node, options, movetime = this.#settings().movetime) {
    const known = this.knownOf(node);
    if (!known.judgement?.proved && !(known.judgedTime >= movetime)) {
      this.report('analysing');
      Object.assign(known, { judgement: await this.#ask('judge', node, { movetime }, options), judgedTime: movetime });
    }
    return known.judgement;
  }

  // From the end, since the proofs of late positions help with earlier ones: first a glance, then the full time.
  async judgeLine(line, options) {
    for (const movetime of [glanceTime, undefined]) {
      for (const node of line.slice(1).reverse()) await this.judge(node, options, movetime);
    }
  }
}
