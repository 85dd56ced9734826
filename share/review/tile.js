// One row in a grid.
import { classTag } from './colours.js';
import { button, dialog, el, idTag, percent } from './dom.js';
import { rowContent } from './row.js';
import { get } from './server.js';

/** @param {import('./types.js').Card} card */
export function standing(card) {
  const [guess] = card.guesses;
  if (card.label !== null && card.suggested)
    return el(
      'span',
      'standing doubt',
      el('span', 'muted', 'given'),
      classTag(card.label),
      el('span', 'muted', 'looks like'),
      classTag(card.suggested),
    );
  if (card.label !== null) return el('span', 'standing', classTag(card.label), el('span', 'given', 'given'));
  if (!guess) return el('span', 'standing muted', card.skipped ? 'skipped' : 'no label');
  return el('span', 'standing', classTag(guess.label), el('span', 'muted', percent(100 * guess.chance)));
}

/** @param {import('./types.js').Card} brief */
export async function openInFull(brief) {
  const card = await get('row', { row: brief.row }).catch(() => brief);
  const node = dialog(
    card.id,
    rowContent(card, true),
    el(
      'div',
      'buttons',
      standing(card),
      button({}, () => node.close(), 'Close'),
    ),
  );
  node.classList.add('wide');
}

/**
 * @param {import('./types.js').Card} card
 * @param {RegExp} [sought]
 */
export function tile(card, sought) {
  const open = button(
    { tabindex: '-1', 'aria-label': `See ${card.id} in full` },
    () => openInFull(card),
    idTag(card.id),
  );
  open.addEventListener('click', (event) => event.stopPropagation());
  return el(
    'li',
    { class: 'tile', role: 'option', 'aria-selected': 'false', tabindex: '-1' },
    el('div', 'tile-head', open, el('span', 'tick')),
    rowContent(card, false, sought),
    standing(card),
  );
}
