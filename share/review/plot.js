// The map's canvas: points that can be moved about, zoomed and pointed at.
import { colourOf } from './colours.js';
import { el } from './dom.js';

/** @typedef {import('./types.js').Point} Point */

const MARGIN = 20;
const REACH = 24;
const MOST_ZOOM = 200;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {(row: number) => void} onPoint */
export function plot(onPoint) {
  const canvas = el('canvas', {
    tabindex: '0',
    role: 'application',
    'aria-label': 'Map of the rows. The arrow keys go from point to point.',
  });
  /** @type {Point[]} */
  let points = [];
  let [zoom, left, top, current, dragged] = [1, 0, 0, -1, 0];
  let [width, height, isPinned, isDue] = [0, 0, false, false];

  /** @param {Point} point */
  function place([, x, y]) {
    const side = Math.min(width, height) - 2 * MARGIN;
    return [left + zoom * (width / 2 + side * (x - 0.5)), top + zoom * (height / 2 - side * (y - 0.5))];
  }

  function paint() {
    isDue = false;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const radius = Math.min(6, Math.max(1.3, 85 * Math.sqrt(zoom / points.length)));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.strokeStyle = getComputedStyle(canvas).color;
    for (const point of points) {
      const [, , , number, chance, given] = point;
      const [x, y] = place(point);
      pen.globalAlpha = number < 0 ? 0.7 : 0.25 + 0.75 * chance;
      pen.fillStyle = colourOf(number);
      pen.beginPath();
      pen.arc(x, y, given ? radius + 1 : radius, 0, 2 * Math.PI);
      pen.fill();
      if (given) pen.stroke();
    }
    const chosen = points.find(([row]) => row === current);
    if (!chosen) return;
    const [x, y] = place(chosen);
    [pen.globalAlpha, pen.lineWidth] = [1, isPinned ? 3 : 1.5];
    pen.beginPath();
    pen.arc(x, y, radius + 6, 0, 2 * Math.PI);
    pen.stroke();
  }

  function repaint() {
    if (!isDue) requestAnimationFrame(paint);
    isDue = true;
  }

  /**
   * Go to the point that costs least, if any costs less than `most`.
   * @param {number[]} from
   * @param {(dx: number, dy: number) => number} cost
   */
  function goTo([x, y], cost, most = Infinity) {
    let best = current;
    for (const point of points) {
      const [px, py] = place(point);
      const value = cost(px - x, py - y);
      if (value < most) [best, most] = [point[0], value];
    }
    if (best !== current) onPoint((current = best));
    repaint();
  }

  function here() {
    const point = points.find(([row]) => row === current);
    return point ? place(point) : [width / 2, height / 2];
  }

  /**
   * @param {number} factor
   * @param {number[]} about
   */
  function zoomBy(factor, [x, y] = here()) {
    const ratio = Math.min(MOST_ZOOM, Math.max(1, zoom * factor)) / zoom;
    zoom *= ratio;
    [left, top] = zoom < 1.001 ? [0, 0] : [x - ratio * (x - left), y - ratio * (y - top)];
    repaint();
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (event.key === '+' || event.key === '-') {
      zoomBy(event.key === '+' ? 1.5 : 1 / 1.5);
    } else if (event.key in DIRECTIONS) {
      const [ux, uy] = DIRECTIONS[event.key];
      isPinned = true;
      goTo(here(), (dx, dy) =>
        dx * ux + dy * uy > 0 ? dx * ux + dy * uy + 2 * Math.abs(dx * uy - dy * ux) : Infinity,
      );
      const [x, y] = here();
      left += Math.min(width - MARGIN, Math.max(MARGIN, x)) - x;
      top += Math.min(height - MARGIN, Math.max(MARGIN, y)) - y;
    } else {
      return false;
    }
    return true;
  }

  canvas.addEventListener('pointerdown', (event) => {
    dragged = 0;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.buttons === 0) return isPinned || goTo([event.offsetX, event.offsetY], Math.hypot, REACH);
    dragged += Math.hypot(event.movementX, event.movementY);
    [left, top] = [left + event.movementX, top + event.movementY];
    repaint();
  });
  canvas.addEventListener('click', (event) => {
    if (dragged > 4) return;
    goTo([event.offsetX, event.offsetY], Math.hypot, REACH);
    const [x, y] = here();
    isPinned = current >= 0 && Math.hypot(x - event.offsetX, y - event.offsetY) < REACH;
  });
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      zoomBy(event.deltaY < 0 ? 1.2 : 1 / 1.2, [event.offsetX, event.offsetY]);
    },
    { passive: false },
  );
  new ResizeObserver(() => {
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    repaint();
  }).observe(canvas);

  /** @param {Point[]} fresh Those with a given label are drawn on top. */
  function show(fresh) {
    points = fresh.sort((a, b) => Number(a[5]) - Number(b[5]));
    repaint();
  }

  return { canvas, show, key, zoomBy };
}
