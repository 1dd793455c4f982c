// The board. With gravity each column is a button; without it, each cell.

import { element } from './dom.js';
import { columnName, columnOf, other } from './rules.js';
import { label, names, shortLabel, sideName, valueOfMove } from './values.js';

const sides = Object.keys(sideName);
const longestDrawnLine = 13;
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

export class Board {
  #root;
  #game = null;
  #cells = new Map(); // by square
  #targets = []; // a button, its name, its squares and its value's label; in reading order
  #stones = 0;

  // onPlay gets a test for the legal move that the user means, and whether the click repeats one
  // just before it. onPoint gets the squares under the pointer or the keyboard's focus.
  constructor(root, { onPlay, onPoint }) {
    this.#root = root;
    const squaresAt = (event) => this.#targets.find(({ button }) => button.contains(event.target))?.squares ?? [];
    root.addEventListener('click', (event) => {
      onPoint([]); // so that the reason for the new position shows
      onPlay((square) => squaresAt(event).includes(square), event.detail > 1);
    });
    root.addEventListener('pointerover', (event) => event.pointerType === 'mouse' && onPoint(squaresAt(event)));
    root.addEventListener('keyup', (event) => event.key.startsWith('Arrow') && onPoint(squaresAt(event)));
    for (const leaving of ['pointerleave', 'focusout']) root.addEventListener(leaving, () => onPoint([]));
    root.addEventListener('keydown', (event) => this.#moveFocus(event));
    root.addEventListener('focusin', (event) => {
      for (const { button } of this.#targets) button.tabIndex = button === event.target ? 0 : -1;
    });
  }

  // draw shows a position, with the values of row and the marks of reason, if there are any.
  draw({ game, position, lastMove, row, hints, locked, reason }) {
    if (game.game !== this.#game?.game) this.#build(game);
    const stones = position.stones.first.length + position.stones.second.length;
    const advanced = stones === this.#stones + 1;
    this.#stones = stones;
    this.#root.dataset.mover = locked ? '' : position.to_move;
    this.#root.classList.toggle('won', position.winner !== null);
    const steps = reason && reason.theme !== 'best-play' ? reason.line.slice(0, longestDrawnLine) : [];
    for (const [square, cell] of this.#cells) {
      const step = steps.indexOf(square);
      cell.dataset.ghost = step < 0 ? '' : [position.to_move, other[position.to_move]][step % 2];
      cell.lastChild.dataset.step = step < 0 ? '' : step + 1;
      cell.classList.toggle('marked', reason?.marks.includes(square) ?? false);
      cell.dataset.stone = sides.find((side) => position.stones[side].includes(square)) ?? '';
      cell.dataset.threats = sides.filter((side) => hints && position.threats[side].includes(square)).join(' ');
      cell.classList.toggle('legal', position.legal.includes(square));
      cell.classList.toggle('winning', position.winning_row.includes(square));
      cell.classList.toggle('last', square === lastMove);
      if (advanced || square !== lastMove) cell.classList.toggle('arriving', square === lastMove);
    }
    for (const target of this.#targets) this.#drawTarget(target, position, row, locked);
  }

  #drawTarget({ button, name, squares, tag }, position, row, locked) {
    const move = squares.find((square) => position.legal.includes(square));
    const value = move && valueOfMove(row, move);
    // Where all moves are equal, none stands out.
    const best = value && row.best.length < row.moves.length && row.best.some((one) => names(one, move));
    const [heading, detail] = value ? label(value) : ['', ''];
    tag.className = `value ${value?.result ?? 'none'}${best ? ' best' : ''}`;
    tag.dataset.short = value ? shortLabel(value) : '';
    tag.firstChild.textContent = heading;
    tag.lastChild.textContent = detail;
    const said = [name, `${heading} ${detail}`.trim().replace('~', 'estimated '), best && 'best', ...squares.map((square) => this.#describe(square))];
    button.ariaLabel = said.filter(Boolean).join(', ');
    button.ariaDisabled = locked || !move;
  }

  #describe(square) {
    const { dataset, classList } = this.#cells.get(square);
    if (dataset.stone) return `${sideName[dataset.stone]} on ${square}${classList.contains('winning') ? ' in the winning row' : ''}`;
    return dataset.threats && `${dataset.threats.split(' ').map((side) => sideName[side]).join(' and ')} threatening ${square}`;
  }

  #build(game) {
    this.#game = game;
    this.#cells.clear();
    const columns = upTo(game.width).map(columnName);
    const rows = upTo(game.height).reverse();
    this.#targets = game.gravity
      ? columns.map((column) => this.#makeTarget(`Column ${columnOf(column)}`, rows.map((row) => column + row)))
      : rows.flatMap((row) => columns.map((column) => this.#makeTarget(column + row, [column + row])));
    const middle = Math.floor(game.width / 2) + (game.gravity ? 0 : Math.floor(game.height / 2) * game.width);
    this.#targets[middle].button.tabIndex = 0;

    const ruler = (className, marks) => {
      const made = element('div', className, ...marks.map((mark) => element('span', '', mark)));
      made.ariaHidden = true;
      return made;
    };
    this.#root.className = game.gravity ? 'gravity' : 'free';
    this.#root.ariaLabel = `${game.width} columns and ${game.height} rows`;
    this.#root.style.setProperty('--columns', game.width);
    this.#root.style.setProperty('--rows', game.height);
    this.#root.replaceChildren(
      ...(game.gravity ? [] : [ruler('row-names', rows)]),
      element('div', 'grid', ...this.#targets.map(({ button }) => button)),
      ruler('column-names', game.gravity ? upTo(game.width) : columns),
    );
  }

  #makeTarget(name, squares) {
    const tag = element('span', 'value', element('b', ''), element('span', ''));
    const button = element('button', 'target', tag);
    button.tabIndex = -1;
    for (const [above, square] of squares.entries()) {
      const cell = element('span', 'cell', element('span', 'stone'), element('span', 'threats'), element('span', 'ghost'));
      cell.dataset.square = square;
      cell.style.setProperty('--above', above);
      this.#cells.set(square, cell);
      button.append(cell);
    }
    return { button, name, squares, tag };
  }

  #moveFocus(event) {
    const { width } = this.#game;
    const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!offset || event.altKey || event.metaKey) return;
    event.preventDefault();
    const from = this.#targets.findIndex(({ button }) => button === event.target);
    const leavesRow = Math.abs(offset) === 1 && Math.floor((from + offset) / width) !== Math.floor(from / width);
    if (!leavesRow) this.#targets[from + offset]?.button.focus();
  }
}
