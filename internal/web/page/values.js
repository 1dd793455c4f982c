// What the values of /api/analyze mean to a person. A value is for the side that moves.

import { columnOf } from './link.js';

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

export function verdict(row) {
  if (row.winner) return `${sideName[row.winner]} wins in ${distance(row).replace('≤', 'at most ')}`;
  if (isProved(row)) return 'A draw with best play';
  return `Estimate: ~${percent(advantage(row))}% for ${sideName[row.to_move]}`;
}

// names reports whether a row's move, a column's number or a square, is the given square.
export const names = (move, square) => move === square || move === columnOf(square);

export const valueOfMove = (row, square) => row?.moves.find(({ move }) => names(move, square));

// The scale and the margin of inarow review, in the units of estimates.
const decidedValue = 600;
const blunderMargin = 100;
const worth = (value) => (isProved(value) ? decidedValue * outcomes[value.result] : Math.min(Math.max(value.estimate, -decidedValue), decidedValue));

// judge compares a move with the best, given the rows before and after it.
// It returns "??" if it is proved to worsen the result, "?" if it seems to lose much, or "".
export function judge(before, square, after) {
  const played = valueOfMove(before, square);
  if (!played || before.best.some((move) => names(move, square))) return '';
  const provedLater = after !== undefined && isProved(after);
  const cost = worth(before) - (provedLater ? -worth(after) : worth(played));
  if (cost < blunderMargin) return '';
  return isProved(before) && (provedLater || isProved(played)) ? '??' : '?';
}
