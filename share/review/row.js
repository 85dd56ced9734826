// A row's content: its picture, its text and its columns.
import { breakable, counted, el } from './dom.js';
import { address, reason, request } from './server.js';

/** Up to this many pixels across, a picture is enlarged as squares, not blurred. */
const TINY_PICTURE = 64;

/** @type {Map<string, HTMLElement>} */
const fetchedAhead = new Map();

/**
 * @param {import('./types.js').Card} card
 * @param {boolean} inFull
 */
function picture(card, inFull) {
  const src = address('picture', { row: card.row, size: inFull ? 'full' : 'small' });
  const ready = fetchedAhead.get(src);
  if (ready && fetchedAhead.delete(src)) return ready;
  const image = el('img', { alt: `Picture ${card.id}`, loading: inFull ? 'eager' : 'lazy', src, draggable: 'false' });
  const frame = el('div', 'picture', image);
  image.addEventListener('load', () => image.classList.toggle('tiny', image.naturalWidth <= TINY_PICTURE));
  image.addEventListener('error', () =>
    request(src).catch((error) => frame.replaceChildren(el('p', 'trouble', reason(error)))),
  );
  return frame;
}

/** @param {import('./types.js').Card | undefined} card The row that will probably be shown next. */
export function fetchAhead(card) {
  if (!card?.picture) return;
  const frame = picture(card, true);
  fetchedAhead.clear();
  fetchedAhead.set(address('picture', { row: card.row, size: 'full' }), frame);
}

/**
 * @param {string} text
 * @param {RegExp} [sought] With one group.
 */
function marked(text, sought) {
  return (sought ? text.split(sought) : [text]).map((part, i) => (i % 2 === 1 ? el('mark', {}, part) : part));
}

/**
 * @param {import('./types.js').Card} card
 * @param {boolean} inFull
 * @param {RegExp} [sought]
 */
export function rowContent(card, inFull, sought) {
  const { text, cells = [] } = card;
  if (card.trouble) return el('p', 'trouble', reason(card.trouble));
  const isBare = !card.picture && text === undefined && cells.length === 0;
  const columns = cells.map(([name, value]) =>
    el(
      'div',
      value.length > 40 ? 'long' : '',
      el('dt', { title: name }, ...(inFull ? breakable(name) : [name])),
      el('dd', { dir: 'auto' }, ...(value ? marked(value, sought) : [el('span', 'muted', '–')])),
    ),
  );
  return el(
    'div',
    inFull ? 'row full' : 'row brief',
    card.picture && picture(card, inFull),
    text !== undefined &&
      (text.trim()
        ? el('p', { class: text.length > 400 ? 'text long' : 'text', dir: 'auto' }, ...marked(text, sought))
        : el('p', 'text muted', 'No text')),
    cells.length > 0 && el('dl', 'cells', ...columns),
    Boolean(card.more) && el('p', 'muted more', `and ${counted(card.more ?? 0, 'more column')}`),
    isBare && el('p', 'bare', el('bdi', {}, card.id)),
    isBare && inFull && el('p', 'muted more', 'This run holds only ids, so look the row up in your own data.'),
  );
}
