// What the values of /api/analyze mean to a person. A value is for the side that moves.

import { columnOf } from './rules.js';

export const sideName = { first: 'X', second: 'O' };

const outcomes = { win: 1, draw: 0, loss: -1 };

export const isProved = (value) => value.result !== 'unknown';

// advantage runs from -1, a proved loss, to 1, a proved win.
export const advantage = (value) => outcomes[value.result] ?? Math.tanh(value.estimate / 200);

// An estimate never reads as a certainty.
const percent = (lead) => Math.min(Math.max(Math.round(50 + 50 * lead), 1), 99);

const distance = (value) => `${value.score === null ? '≤' : ''}${value.win_in}`;

// label returns a move's value as a heading and a detail, such as "win" and "in 7".
export function label(value) {
  if (!isProved(value)) return [`~${percent(advantage(value))}%`, ''];
  return [value.result, value.winner ? `in ${distance(value)}` : ''];
}

// shortLabel is for cells that have room for only two letters across.
export function shortLabel(value) {
  if (!isProved(value)) return `~\n${percent(advantage(value))}`;
  return value.winner ? `${value.result[0].toUpperCase()}\n${value.win_in}` : '=';
}

export function verdict(row) {
  if (row.winner) return `${sideName[row.winner]} wins in ${distance(row).replace('≤', 'at most ')}`;
  if (isProved(row)) return 'A draw with best play';
  return `Estimate: ~${percent(advantage(row))}% for ${sideName[row.to_move]}`;
}

// names reports whether a row's move, a column's number or a square, is the given square.
export const names = (move, square) => move === square || move === columnOf(square);

export const valueOfMove = (row, square) => row?.moves.find(({ move }) => names(move, square));

// moveName is a column's number with gravity, and a square without.
export const moveName = ({ gravity }, square) => (gravity ? String(columnOf(square)) : square);

// markOf returns "??" for a blunder that is proved, and "?" for one that rests on an estimate.
export function markOf(judgement) {
  if (judgement?.verdict !== 'blunder') return '';
  return isProved(judgement.before) && isProved(judgement.after) ? '??' : '?';
}
