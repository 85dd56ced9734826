// The other grids: labels that look wrong, skipped rows, and the results of a search.
import { el, empty } from './dom.js';
import { CONFIRM, grid, TAKE_BACK } from './grid.js';
import { get } from './server.js';
import { state } from './store.js';

const TYPING_PAUSE_MS = 200;

/** It is kept while other views are visited. */
let words = '';

/**
 * @param {string} title
 * @param {string} detail
 * @param {ReturnType<typeof grid>} rows
 * @returns {import('./types.js').View}
 */
function titled(title, detail, rows) {
  rows.reload();
  return {
    ...rows,
    node: el('div', {}, el('div', 'view-head', el('h2', {}, title), el('p', 'muted', detail)), rows.node),
  };
}

export function doubtsView() {
  return titled(
    'Labels that look wrong',
    'The other rows speak for another class. Most doubtful first.',
    grid({
      load: (page) => get('audit', { page }),
      whenEmpty: () =>
        state.classes.length < 2
          ? empty('There is nothing to doubt yet', 'This needs labels in two classes or more.')
          : empty('No label looks wrong', 'Those that you have confirmed are not listed again.'),
      actions: [['Keep', (card) => card.label], ['Take the other', (card) => card.suggested], TAKE_BACK],
    }),
  );
}

export function skippedView() {
  return titled(
    'Skipped rows',
    'They are not asked again unless you put them back.',
    grid({
      load: (page) => get('class', { show: 'skipped', page }),
      whenEmpty: () => empty('No row is skipped'),
      actions: [['Put back', TAKE_BACK[1]], CONFIRM],
    }),
  );
}

/** The words as the server parts them. */
function sought() {
  const parts = words
    .split('"')
    .flatMap((part, i) => (i % 2 === 1 ? [part] : part.split(' ')))
    .filter(Boolean);
  const escaped = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return parts.length > 0 ? new RegExp(`(${escaped.join('|')})`, 'iu') : undefined;
}

/** @returns {import('./types.js').View} */
export function searchView() {
  const prompt = 'Search the rows and their ids';
  const input = el('input', { type: 'search', placeholder: prompt, 'aria-label': prompt, maxlength: '500' });
  const rows = grid({
    load: (page) => get('search', { words, page }),
    whenEmpty: () =>
      sought()
        ? empty('No row has all of those words')
        : empty('Find rows by what they say', 'A row must have every word, in either case. Put a phrase in "quotes".'),
    actions: [CONFIRM, TAKE_BACK],
    sought,
  });
  let timer = 0;

  function search() {
    clearTimeout(timer);
    words = input.value;
    return rows.reload(0, 0);
  }

  input.value = words;
  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  });
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' || event.key === 'ArrowDown') search().then(rows.focus);
  });
  search();
  return { ...rows, node: el('div', {}, el('div', 'view-head', input), rows.node), focus: () => input.focus() };
}
