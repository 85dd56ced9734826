// The loop: one row at a time.
import { answer, change, describe, undo } from './changes.js';
import { chooser } from './chooser.js';
import { classTag } from './colours.js';
import { button, counted, el, empty, fill, idTag, waiting } from './dom.js';
import { fetchAhead, rowContent } from './row.js';
import { get } from './server.js';
import { state } from './store.js';

/** @typedef {import('./types.js').Card} Card */

/** @param {Card} card */
function whyAsked(card) {
  if (card.label !== null) return el('span', 'badge', 'Labelled ', classTag(card.label));
  if (card.asked === 'random')
    return el(
      'span',
      { class: 'badge random', title: 'Rows drawn at random keep the estimate honest.' },
      'Random check',
    );
  return el('span', { class: 'badge', title: 'Its label should teach the model most.' }, 'Picked to learn from');
}

function nothingOpen() {
  if (state.skipped === 0) return empty('Every row has a label', 'Look through the doubts, or download the table.');
  return empty(
    'No rows are left to ask',
    el('a', { href: '#skipped' }, `See the ${counted(state.skipped, 'skipped row')}`),
  );
}

/** @returns {import('./types.js').View} */
export function labelView() {
  /** @type {Card | null} It stays until it is answered, though the model may by then prefer another. */
  let card = null;
  let isChanging = false;
  let seen = 0;
  let requests = 0;

  const content = el('div', { class: 'content', tabindex: '0', role: 'group', 'aria-label': 'The row' });
  const heading = el('div', 'card-head');
  const choose = chooser((label) => give(label, card?.asked), focus);
  const skip = button({ 'aria-keyshortcuts': 'ArrowRight' }, () => give(null, 'skipped'), 'Skip', el('kbd', {}, '→'));
  const back = button({ 'aria-keyshortcuts': 'ArrowLeft' }, undo, el('kbd', {}, '←'), 'Undo');
  const controls = el('div', 'controls', choose.node, el('div', 'buttons', back, skip));
  const hint = el('div', 'hint');
  const recent = el('section', 'recent');
  const node = el('div', 'label-view', hint, el('article', 'card', heading, content, controls), recent);

  function focus() {
    content.focus({ preventScroll: true });
  }

  /**
   * @param {Card | null} next
   * @param {HTMLElement} [instead]
   */
  function show(next, instead) {
    const hadFocus = node.contains(document.activeElement);
    card = next;
    heading.hidden = choose.node.hidden = !card;
    skip.disabled = !card || card.label !== null;
    fill(content, card ? rowContent(card, true) : instead);
    content.scrollTop = 0;
    if (card) {
      fill(heading, idTag(card.id), whyAsked(card));
      choose.show(card);
    }
    if (hadFocus) focus();
  }

  /** @param {import('./types.js').Step} [step] One that was undone, whose row comes back. */
  async function advance(step) {
    const mine = ++requests;
    const reply = await (step ? get('row', { row: step.row ?? 0 }) : get('next')).catch(() => null);
    if (mine !== requests) return;
    isChanging = false;
    if (reply && step) return show({ ...reply, asked: step.asked === 'random' ? 'random' : 'picked' });
    if (reply?.open === 0) return show(null, nothingOpen());
    const isStuck = !reply || (state.failure && !state.busy);
    show(reply?.rows[0] ?? null, isStuck ? empty('No row could be chosen') : waiting('Choosing the rows to ask about'));
    fetchAhead(reply?.rows[1]);
  }

  /**
   * @param {string | null} label
   * @param {string} [asked]
   */
  async function give(label, asked) {
    if (!card || isChanging || (label === null && skip.disabled)) return;
    isChanging = true;
    if (await answer([card], () => label, asked)) return advance();
    isChanging = false;
  }

  /** Another tab may have answered the row. */
  async function recheck() {
    const shown = card;
    const now = shown && (await get('row', { row: shown.row }).catch(() => null));
    if (!now || shown !== card || isChanging) return;
    if (now.label !== shown?.label || now.skipped !== shown?.skipped) advance();
  }

  function showHint() {
    const stop = button('quiet', () => change('hunt', { label: null }), 'Stop');
    if (state.hunted !== null) fill(hint, el('p', {}, 'Looking for more rows of ', classTag(state.hunted)), stop);
    else if (state.given === 0)
      fill(hint, el('p', {}, 'There are no classes yet. Type a name for this row’s class, and press Enter.'));
    else fill(hint);
  }

  function update() {
    back.disabled = state.recent.length === 0;
    showHint();
    fill(
      recent,
      state.recent.length > 0 && el('h2', {}, 'Saved'),
      el('ol', { 'aria-live': 'off' }, ...state.recent.map((step) => el('li', {}, describe(step)))),
    );
    const hasNews = seen !== state.revision;
    seen = state.revision;
    if (isChanging) return;
    if (!card) advance();
    else if (hasNews) recheck();
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const isWriting = event.target instanceof HTMLInputElement && event.target.value !== '';
    const isPlain = !isWriting && !event.altKey && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    const target = isPlain && (event.key === 'ArrowRight' ? skip : event.key === 'ArrowLeft' && back);
    if (target && !event.repeat) target.click();
    return Boolean(target) || (card !== null && choose.key(event));
  }

  /** @param {import('./types.js').Step} step */
  function undone(step) {
    isChanging = true;
    advance(step.count === 1 && !step.from ? step : undefined);
  }

  show(null, waiting('Choosing the rows to ask about'));
  return { node, focus, update, key, undone };
}
