// The estimated accuracy and its interval against the number of labels, as a small chart.
import { counted, percent } from './dom.js';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [280, 96, 34, 276, 6, 76];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {import('./types.js').State['trend']} trend Two points or more. */
export function trendChart(trend) {
  const [first, last] = [trend[0], trend[trend.length - 1]];
  const floor = Math.min(80, 20 * Math.floor(Math.min(...trend.map((point) => point[2])) / 20));
  const x = (/** @type {number} */ labels) => LEFT + ((RIGHT - LEFT) * (labels - first[0])) / (last[0] - first[0]);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * (value - floor)) / (100 - floor);
  const line = (/** @type {number} */ part) => trend.map((point) => `${x(point[0])},${y(point[part])}`);
  const summary = `From ${percent(first[1])} with ${counted(first[0], 'label')} to ${percent(last[1])} with ${last[0]}`;
  return svg(
    'svg',
    { class: 'trend', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': summary },
    ...[floor, (floor + 100) / 2, 100].flatMap((value) => [
      svg('line', { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
      svg('text', { x: LEFT - 5, y: y(value) + 3.5, 'text-anchor': 'end' }, `${value}%`),
    ]),
    svg('polygon', { points: [...line(2), ...line(3).reverse()].join(' ') }),
    svg('polyline', { points: line(1).join(' ') }),
    svg('circle', { cx: RIGHT, cy: y(last[1]), r: 3 }),
    svg('text', { x: LEFT, y: HEIGHT - 4 }, String(first[0])),
    svg('text', { x: RIGHT, y: HEIGHT - 4, 'text-anchor': 'end' }, counted(last[0], 'label')),
  );
}
