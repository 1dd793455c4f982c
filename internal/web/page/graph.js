// The graph of a game's value: X's advantage upward, O's downward.

import { shape } from './dom.js';
import { advantage, isProved, verdict } from './values.js';

const [left, right, middle, reach] = [22, 330, 50, 36];
const fewestPlies = 10;

// drawGraph takes a row, if there is one yet, and a mark for each ply. A click on a point calls goTo.
export function drawGraph(svg, rows, marks, current, goTo) {
  const step = (right - left) / Math.max(rows.length - 1, fewestPlies);
  const xOf = (ply) => left + ply * step;
  const points = rows.flatMap((row, ply) => {
    if (!row) return [];
    const lead = advantage(row) * (row.to_move === 'first' ? 1 : -1);
    return [{ row, ply, x: xOf(ply), y: middle - reach * lead }];
  });
  const area = (side, clamp) => shape('polygon', {
    class: `area ${side}`,
    points: [[points[0].x, middle], ...crossings(points).map(({ x, y }) => [x, clamp(y, middle)]), [points.at(-1).x, middle]].join(' '),
  });
  svg.replaceChildren(
    shape('text', { x: 2, y: middle - reach + 4 }, 'X'),
    shape('text', { x: 2, y: middle + reach + 4 }, 'O'),
    ...[-reach, 0, reach].map((rise) => shape('path', { class: 'rule', d: `M${left} ${middle + rise}H${right}` })),
    ...(points.length > 0 ? [area('first', Math.min), area('second', Math.max)] : []),
    shape('path', { class: 'cursor', d: `M${xOf(current)} 4V96` }),
    ...points.slice(1).map((to, i) => shape('path', {
      class: isProved(to.row) && isProved(points[i].row) ? 'curve' : 'curve estimated',
      d: `M${points[i].x} ${points[i].y}L${to.x} ${to.y}`,
    })),
    ...points.map((point) => drawPoint(point, marks[point.ply], step)),
  );
  svg.onclick = (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    goTo(Math.round((x - left) / step));
  };
}

function drawPoint({ row, x, y }, mark, step) {
  const title = shape('title', {}, row.finished ? 'The end' : verdict(row));
  if (!mark) return shape('circle', { class: 'point', cx: x, cy: y, r: Math.min(2, step / 3) }, title);
  return shape('g', { class: 'mark' }, title, shape('circle', { cx: x, cy: y, r: 7.5 }), shape('text', { x, y: y + 3.2 }, mark));
}

// crossings adds a point wherever the curve passes the draw, so that each side's area ends there.
function crossings(points) {
  return points.flatMap((to, i) => {
    const from = points[i - 1];
    if (!from || (from.y - middle) * (to.y - middle) >= 0) return [to];
    return [{ x: from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y), y: middle }, to];
  });
}
