// Games as addresses. The server reads these links, and so does inarow solve.

export const columnOf = (square) => square.charCodeAt(0) - 'a'.charCodeAt(0) + 1;
export const columnName = (column) => String.fromCharCode('a'.charCodeAt(0) + column - 1);

// linkTo returns the link of a game's start followed by moves.
export function linkTo(game, moves) {
  const link = new URL(location.pathname, location.origin);
  link.searchParams.set('game', game.game);
  if (game.fen) link.searchParams.set('fen', game.fen.split('[')[0]);
  if (game.gravity && game.width < 10) link.searchParams.set('pos', moves.map(columnOf).join(''));
  else link.searchParams.set('moves', moves.join(''));
  return link;
}

export function writeAddress({ game, ply }, { engine, level }) {
  const link = linkTo(game, game.moves);
  if (ply < game.moves.length) link.searchParams.set('ply', ply);
  if (engine) {
    link.searchParams.set('engine', engine);
    link.searchParams.set('level', level);
  }
  if (link.href !== location.href) history.replaceState(null, '', link);
}

export function readAddress() {
  const link = new URL(location.pathname, location.origin);
  const given = new URLSearchParams(location.search);
  const hasPosition = ['pos', 'moves', 'fen'].some((name) => given.has(name));
  if (!given.has('pos') && !given.has('moves')) given.set('moves', '');
  link.search = given;
  const whole = (name) => (/^\d+$/.test(given.get(name)) ? Number(given.get(name)) : undefined);
  // The engine does not play on in a game that someone has sent, unless the link says so.
  const engine = given.get('engine') ?? (hasPosition ? '' : 'second');
  return {
    position: link.href,
    ply: whole('ply'),
    level: whole('level'),
    engine: ['first', 'second'].includes(engine) ? engine : '',
  };
}
