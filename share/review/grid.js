// A page of rows, to select and answer many at once. It holds still until the user acts.
import { announceLast, answer } from './changes.js';
import { classBox, isTyping } from './class-box.js';
import { button, el, empty, fill, number, waiting } from './dom.js';
import { reason } from './server.js';
import { state } from './store.js';
import { openInFull, tile } from './tile.js';

/** @typedef {import('./types.js').Card} Card */
/** @typedef {[name: string, labelOf: (card: Card) => string | null | undefined]} Action Undefined leaves a row out. */

/** @type {Action} */
export const CONFIRM = ['Confirm', (card) => card.label ?? card.guesses[0]?.label];
/** @type {Action} */
export const TAKE_BACK = ['Take back', (card) => (card.label !== null || card.skipped ? null : undefined)];

/**
 * @param {object} source
 * @param {(page: number) => Promise<import('./types.js').Page>} source.load
 * @param {() => HTMLElement} source.whenEmpty
 * @param {Action[]} source.actions Enter does the first.
 * @param {() => RegExp | undefined} [source.sought]
 */
export function grid({ load, whenEmpty, actions, sought }) {
  /** @type {import('./types.js').Page} */
  let page = { total: 0, page: 0, size: 1, rows: [] };
  /** @type {Set<number>} Places in the page. */
  const selected = new Set();
  let [cursor, requests, isProvisional, isLoading] = [0, 0, false, false];

  const tiles = el('ul', { class: 'tiles', role: 'listbox', 'aria-multiselectable': 'true', 'aria-label': 'Rows' });
  const all = el('input', { type: 'checkbox' });
  const tally = el('span');
  const buttons = actions.map((action, i) => button(i === 0 ? 'primary' : '', () => apply(action), action[0]));
  const box = classBox('Give another class', (label) => apply(['', () => label]), focus);
  const range = el('span', 'muted');
  const previous = button({ 'aria-label': 'Previous page' }, () => reload(page.page - 1, 0), '‹');
  const next = button({ 'aria-label': 'Next page' }, () => reload(page.page + 1, 0), '›');
  const bar = el(
    'div',
    'bar',
    el('label', 'tally', all, tally),
    ...buttons,
    box.node,
    el('div', 'pager', range, previous, next),
  );
  const body = el('div', {}, waiting('Finding the rows'));
  const node = el('div', 'grid', bar, body);
  bar.hidden = true;

  /** @param {number} place */
  const tileAt = (place) => /** @type {HTMLElement | undefined} */ (tiles.children[place]);

  function focus() {
    tileAt(cursor)?.focus();
  }

  function showSelection() {
    page.rows.forEach((_, i) => {
      tileAt(i)?.setAttribute('aria-selected', String(selected.has(i)));
      tileAt(i)?.setAttribute('tabindex', i === cursor ? '0' : '-1');
    });
    all.checked = selected.size === page.rows.length;
    all.indeterminate = selected.size > 0 && !all.checked;
    tally.textContent = selected.size > 0 ? `${selected.size} selected` : 'Select all';
    buttons.forEach((control, i) => (control.disabled = chosen(actions[i]).length === 0));
    box.input.disabled = selected.size === 0;
  }

  /** @param {Action} action */
  function chosen([, labelOf]) {
    return page.rows.filter((card, i) => selected.has(i) && labelOf(card) !== undefined);
  }

  /** @param {Action} action */
  async function apply(action) {
    const cards = isLoading ? [] : chosen(action);
    if (cards.length === 0 || !(await answer(cards, (card) => action[1](card) ?? null))) return;
    announceLast();
    await reload(page.page, Math.min(...selected));
    isProvisional = false;
  }

  /**
   * @param {number} place
   * @param {boolean} [isRange] From the cursor to there.
   */
  function toggle(place, isRange) {
    for (let i = Math.min(cursor, place); isRange && i <= Math.max(cursor, place); i++) selected.add(i);
    if (!isRange && !selected.delete(place)) selected.add(place);
    cursor = place;
    showSelection();
  }

  function toggleAll() {
    if (selected.size === page.rows.length) selected.clear();
    else page.rows.forEach((_, i) => selected.add(i));
    showSelection();
  }

  async function reload(wanted = page.page, place = cursor) {
    const mine = ++requests;
    const wasBusy = state.busy;
    isLoading = true;
    node.setAttribute('aria-busy', 'true');
    const reply = await load(wanted).catch(reason);
    if (mine !== requests) return;
    [isLoading, isProvisional] = [false, wasBusy];
    node.removeAttribute('aria-busy');
    const wantsFocus = node.contains(document.activeElement) || document.activeElement?.matches('body, main');
    page = typeof reply === 'string' ? { ...page, rows: [] } : reply;
    cursor = Math.max(0, Math.min(place, page.rows.length - 1));
    selected.clear();
    fill(
      tiles,
      ...page.rows.map((card, i) => {
        const item = tile(card, sought?.());
        item.addEventListener('click', (event) => toggle(i, event.shiftKey));
        return item;
      }),
    );
    tiles.classList.toggle('of-pictures', Boolean(page.rows[0]?.picture));
    bar.hidden = page.rows.length === 0;
    const first = page.page * page.size;
    range.textContent = `${number(first + 1)}–${number(first + page.rows.length)} of ${number(page.total)}`;
    [previous.disabled, next.disabled] = [first === 0, first + page.size >= page.total];
    if (typeof reply === 'string') fill(body, empty('The rows could not be listed', reply));
    else fill(body, page.rows.length > 0 ? tiles : wasBusy ? waiting('Waiting for the model') : whenEmpty());
    showSelection();
    if (wantsFocus) focus();
    update();
  }

  /** What was listed while the model was catching up is listed again, unless the user has begun on it. */
  function update() {
    const isUntouched = (isProvisional && selected.size === 0 && cursor === 0) || body.querySelector('.waiting');
    if (!state.busy && !isLoading && requests > 0 && isUntouched) reload();
  }

  /** @param {KeyboardEvent} event */
  function move(event) {
    const across = getComputedStyle(tiles).gridTemplateColumns.split(' ').length;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
    if (!(event.key in steps) || event.altKey) return false;
    const place = cursor + steps[event.key];
    if (tileAt(place) && event.shiftKey) toggle(place, true);
    if (tileAt(place)) cursor = place;
    showSelection();
    focus();
    return true;
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (page.rows.length === 0 || !target.matches('.tile, main, body')) return false;
    const action = event.key === 'Enter' && !event.shiftKey ? actions[0] : event.key === 'Delete' && TAKE_BACK;
    if ((action || isTyping(event)) && selected.size === 0 && !event.repeat) toggle(cursor);
    if (isTyping(event)) {
      box.input.focus();
      return false;
    }
    if (action && !event.repeat) apply(action);
    else if (event.key === 'Enter' && event.shiftKey) openInFull(page.rows[cursor]);
    else if (event.key === ' ') toggle(cursor);
    else if (event.key === 'a')
      toggleAll(); // with Ctrl, since it is not typing
    else return move(event);
    return true;
  }

  all.addEventListener('change', toggleAll);
  return { node, focus, update, key, undone: () => reload(), reload };
}
