// The game on the page, and the searches that it needs. Only one runs at a time.

import * as api from './api.js';
import { linkTo } from './link.js';

const glanceTime = 150; // milliseconds for each point of the graph

export class Session {
  game = null; // as /api/game gives it
  ply = 0; // how many of its moves are on the board
  activity = ''; // 'moving', 'analysing', 'waiting' or ''
  problem = '';

  #settings;
  #onChange;
  #known = new Map(); // by link: a row, and the time that it was given
  #links = []; // by ply
  #searches = new AbortController();
  #changes = Promise.resolve();

  // settings returns the user's choices; onChange is called when there is something new to show.
  constructor(settings, onChange) {
    this.#settings = settings;
    this.#onChange = onChange;
  }

  get position() { return this.game.positions[this.ply]; }
  get over() { return this.position.legal.length === 0; }
  get atEnd() { return this.ply === this.game.moves.length; }
  get enginesTurn() { return this.atEnd && !this.over && this.position.to_move === this.#settings().engine; }

  rowAt(ply) { return this.#known.get(this.#links[ply])?.row; }

  // show puts a game from the server on the board.
  show(game, ply = game.moves.length) {
    this.game = game;
    this.#links = game.positions.map((_, count) => linkTo(game, game.moves.slice(0, count)).href);
    this.#known = new Map([...this.#known].filter(([link]) => this.#links.includes(link)));
    this.#goTo(ply);
  }

  // play makes the move that choose picks from the legal ones, once earlier input has had its effect.
  play(choose) {
    this.#inTurn(async () => {
      const square = this.position.legal.find(choose);
      if (square && !this.enginesTurn) await this.#append(square);
    });
  }

  step(plies) { this.#inTurn(() => this.#goTo(this.ply + plies)); }

  // stepToOwnTurn goes back (-1) or forward (1), past the engine's move.
  stepToOwnTurn(direction) {
    this.#inTurn(() => {
      const next = this.game.positions[this.ply + direction];
      this.#goTo(this.ply + (next?.to_move === this.#settings().engine ? 2 : 1) * direction);
    });
  }

  // think drops the search in hand, and starts those that are needed now.
  async think({ moveNow = false } = {}) {
    this.#searches.abort();
    const { signal } = (this.#searches = new AbortController());
    const options = { signal, onBusy: () => signal.aborted || this.#report('waiting') };
    this.problem = '';
    try {
      if (this.enginesTurn || (moveNow && !this.over)) return await this.#letEngineMove(options);
      if (this.#settings().hints) {
        await this.#analyzePosition(options);
        await this.#analyzeGame(options);
      }
      signal.throwIfAborted();
      this.#report('');
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  fail(error) {
    this.problem = error.message;
    this.#report('');
  }

  #report(activity) {
    this.activity = activity;
    this.#onChange();
  }

  // A move waits for the server, so changes queue to keep quick input in order.
  #inTurn(change) {
    this.#changes = this.#changes.then(change).catch((error) => this.fail(error));
  }

  #goTo(ply) {
    this.ply = Math.min(Math.max(ply, 0), this.game.moves.length);
    this.think();
  }

  async #append(square) {
    const { game, ply } = this;
    // Playing the next move of a game under study keeps the rest of it.
    if (game.moves[ply] === square && !this.#settings().engine) return this.#goTo(ply + 1);
    this.#searches.abort();
    const longer = await api.readGame({ position: linkTo(game, [...game.moves.slice(0, ply), square]) });
    if (this.game === game) this.show(longer);
  }

  async #letEngineMove(options) {
    this.#report('moving');
    const { level, movetime } = this.#settings();
    const square = await api.chooseMove({ position: this.#links[this.ply], level, movetime }, options);
    this.#inTurn(() => options.signal.aborted || this.#append(square));
  }

  async #analyzePosition(options) {
    const position = this.#links[this.ply];
    const { movetime } = this.#settings();
    const earlier = this.#known.get(position);
    if (earlier?.movetime >= movetime) return;
    this.#report('analysing');
    let row;
    for await (row of api.analyzeAsFound({ position, movetime }, options)) {
      options.signal.throwIfAborted();
      this.#known.set(position, { row, movetime: 0 });
      this.#report('analysing');
    }
    this.#known.set(position, { row, movetime });
  }

  // From the end, since the proofs of late positions help with earlier ones.
  async #analyzeGame(options) {
    for (const position of this.#links.toReversed()) {
      if (this.#known.has(position)) continue;
      options.signal.throwIfAborted();
      this.#report('analysing');
      this.#known.set(position, { row: await api.analyze({ position, movetime: glanceTime }, options), movetime: 0 });
    }
  }
}
