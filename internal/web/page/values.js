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

// judge compares a move with the best, given the rows before and after it.
// It returns "??" if it is proved to worsen the result, "?" if it seems to lose much, or "".
export function judge(before, square, after) {
  const muchAdvantage = 0.5;
  let played = valueOfMove(before, square);
  if (!played) return '';
  let kept = advantage(played);
  if (!isProved(played) && after && isProved(after)) [played, kept] = [after, -advantage(after)];
  const lost = advantage(before) - kept;
  if (isProved(before) && isProved(played)) return lost > 0 ? '??' : '';
  return lost >= muchAdvantage ? '?' : '';
}
