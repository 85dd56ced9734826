// The map, beside the row of the point that is pointed at.
import { announceLast, answer } from './changes.js';
import { chooser } from './chooser.js';
import { button, counted, el, empty, fill, idTag, number, waiting } from './dom.js';
import { plot } from './plot.js';
import { rowContent } from './row.js';
import { get, reason } from './server.js';
import { state } from './store.js';
import { standing } from './tile.js';

const LEGEND = 'Similar rows lie together. Given labels are ringed, and doubtful rows are pale.';

/** @returns {import('./types.js').View} */
export function mapView() {
  /** @type {import('./types.js').Card | null} */
  let card = null;
  let [seen, requests, isLoading] = ['', 0, false];

  const map = plot(showRow);
  const choose = chooser(give, focus);
  const detail = el(
    'div',
    'card',
    empty('Point at a row', 'Click to hold it, and give it a class. The arrow keys work too.'),
  );
  const caption = el('p', 'muted');
  const zooms = el(
    'div',
    'zooms',
    button({ 'aria-label': 'Zoom in' }, () => map.zoomBy(1.5), '+'),
    button({ 'aria-label': 'Zoom out' }, () => map.zoomBy(1 / 1.5), '−'),
  );
  const stage = el('div', 'stage card', waiting('Drawing the map'));
  const node = el('div', {}, el('div', 'view-head', el('h2', {}, 'Map'), caption), el('div', 'map', stage, detail));

  function focus() {
    map.canvas.focus({ preventScroll: true });
  }

  /** @param {number} row */
  async function showRow(row) {
    const mine = ++requests;
    const fresh = await get('row', { row }).catch(() => null);
    if (mine !== requests || !fresh) return;
    card = fresh;
    if (detail.contains(document.activeElement)) focus();
    choose.show(fresh);
    fill(
      detail,
      el('div', 'card-head', idTag(fresh.id), standing(fresh)),
      el('div', 'content', rowContent(fresh, true)),
      el('div', 'controls', choose.node),
    );
  }

  /** @param {string} label */
  async function give(label) {
    if (!card || !(await answer([card], () => label))) return;
    announceLast();
    showRow(card.row);
  }

  async function update() {
    const version = `${state.revision} ${state.edition}`;
    if (isLoading || version === seen) return;
    [seen, isLoading] = [version, true];
    const points = await get('map').catch(reason);
    isLoading = false;
    if (typeof points === 'string') return fill(stage, empty('The map could not be drawn', points));
    const shown = points.length < state.rows ? `${number(points.length)} of ` : '';
    caption.textContent = `${shown}${counted(state.rows, 'row')}. ${LEGEND}`;
    map.show(points);
    if (!map.canvas.isConnected) {
      fill(stage, map.canvas, zooms);
      if (document.activeElement?.matches('body, main')) focus();
    }
    if (node.isConnected) update();
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    return !(event.target instanceof HTMLInputElement) && (map.key(event) || (card !== null && choose.key(event)));
  }

  return { node, focus, update, key, undone: () => card && showRow(card.row) };
}
