// The rules, so that the board can be played with no engine. Squares are names such as d1,
// and a position has the fields that /api/game gives one.

export const columnOf = (square) => square.charCodeAt(0) - 'a'.charCodeAt(0) + 1;
export const columnName = (column) => String.fromCharCode('a'.charCodeAt(0) + column - 1);
export const other = { first: 'second', second: 'first' };

const shortNames = { 'connect-7x6-4': 'cfour', 'mnk-3x3-3': 'tictactoe' };
const longNames = { cfour: 'connect-7x6-4', connect4: 'connect-7x6-4', tictactoe: 'mnk-3x3-3' };
const wordBits = 128; // of the engine's boards, which keep a spare row

// parseGame returns a game's name, size, K and gravity.
export function parseGame(text) {
  const name = text.trim().toLowerCase();
  const parts = /^(connect|mnk)-(\d+)x(\d+)-(\d+)$/.exec(longNames[name] ?? name);
  if (!parts) throw new Error(`there is no game "${text.slice(0, 20)}"`);
  const [width, height, k] = parts.slice(2).map(Number);
  if (Math.min(width, height, k) < 3 || Math.max(width, height) > 16 || k > 6) {
    throw new Error('a board has 3 to 16 columns and rows, and 3 to 6 in a row win');
  }
  if (width * (height + 1) > wordBits) {
    throw new Error(`the board is too large: with ${height} rows it can have ${Math.floor(wordBits / (height + 1))} columns`);
  }
  const full = `${parts[1]}-${width}x${height}-${k}`;
  return { game: shortNames[full] ?? full, width, height, k, gravity: parts[1] === 'connect' };
}

const squareAt = (column, row) => columnName(column) + row;

// rowsThrough returns the stones that would stand in a winning row with one on a square.
function rowsThrough({ k }, stones, square) {
  const [column, row] = [columnOf(square), Number(square.slice(1))];
  const run = (right, up) => {
    const found = [];
    for (let i = 1; stones.has(squareAt(column + i * right, row + i * up)); i++) found.push(squareAt(column + i * right, row + i * up));
    return found;
  };
  return [[1, 0], [0, 1], [1, 1], [1, -1]]
    .map(([right, up]) => [square, ...run(right, up), ...run(-right, -up)])
    .filter((line) => line.length >= k).flat();
}

function describe(game, stones) {
  const sets = { first: new Set(stones.first), second: new Set(stones.second) };
  const mover = stones.first.length > stones.second.length ? 'second' : 'first';
  const isEmpty = (square) => !sets.first.has(square) && !sets.second.has(square);
  const empty = [];
  const legal = [];
  for (let column = 1; column <= game.width; column++) {
    for (let row = 1; row <= game.height; row++) {
      if (!isEmpty(squareAt(column, row))) continue;
      empty.push(squareAt(column, row));
      if (!game.gravity || row === 1 || !isEmpty(squareAt(column, row - 1))) legal.push(squareAt(column, row));
    }
  }
  const row = stones[other[mover]].filter((square) => rowsThrough(game, sets[other[mover]], square).length > 0);
  const won = row.length > 0;
  const threatsOf = (side) => (won ? [] : empty.filter((square) => rowsThrough(game, sets[side], square).length > 0));
  return {
    to_move: mover,
    winner: won ? other[mover] : null,
    stones,
    legal: won ? [] : legal,
    threats: { first: threatsOf('first'), second: threatsOf('second') },
    winning_row: row,
  };
}

// startOf reads the rows of a FEN, or with none returns the empty board.
export function startOf(game, fen) {
  const stones = { first: [], second: [] };
  const rows = fen ? fen.split(/[[ ]/)[0].split('/').map((row) => row.replace(/\d{1,2}/g, (count) => '.'.repeat(count))) : [];
  if (fen && (rows.length !== game.height || rows.some((row) => row.length !== game.width || /[^.pxory]/i.test(row)))) {
    throw new Error(`the FEN is no board of ${game.width} columns and ${game.height} rows`);
  }
  for (const [fromTop, row] of rows.entries()) {
    for (const [column, stone] of [...row].entries()) {
      if (stone === '.') continue;
      const square = squareAt(column + 1, game.height - fromTop);
      if (game.gravity && rows[fromTop + 1]?.[column] === '.') throw new Error(`the stone on ${square} is floating`);
      stones[/[PxXrR]/.test(stone) ? 'first' : 'second'].push(square);
    }
  }
  if (![0, 1].includes(stones.first.length - stones.second.length)) throw new Error('the stone counts are impossible');
  const start = describe(game, stones);
  const own = stones[start.to_move];
  if (own.some((square) => rowsThrough(game, new Set(own), square).length > 0)) throw new Error('play went on after the game was won');
  return start;
}

export function play(game, { stones, to_move: mover }, square) {
  return describe(game, { ...stones, [mover]: [...stones[mover], square] });
}

// splitMoves takes apart moves in any spelling: 4453, d1d2, "10 4" or P@d1.
export function splitMoves(game, text) {
  const numbers = game.width >= 10 && /[\s,;]/.test(text.trim()) ? '\\d+' : '\\d';
  return text.match(new RegExp(`(p@)?[a-z]\\d*|${numbers}|[^\\s,;]+`, 'gi')) ?? [];
}

// squareOf returns the legal move that a word names.
export function squareOf(game, position, word) {
  const name = word.toLowerCase().replace(/^p?@/, '');
  const byColumn = (square) => game.gravity && (square[0] === name || String(columnOf(square)) === name);
  const square = position.legal.find((legal) => legal === name || byColumn(legal));
  if (!square) throw new Error(`"${word.slice(0, 20)}" is not a legal move`);
  return square;
}
