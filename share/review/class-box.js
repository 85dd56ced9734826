// A box that completes a class's name, or makes a new one.
import { classTag } from './colours.js';
import { counted, el, fill } from './dom.js';
import { classNamed, state } from './store.js';

const MOST_OFFERED = 50;
const LIST_HEIGHT = 180; // pixels; with less room below the box, the list opens above it
const TELLS_A_SLIP = 3; // letters; any shorter name is one slip from many
let boxes = 0;

/** @param {string} name */
function plain(name) {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');
}

/**
 * Lower is closer; Infinity is no match.
 * @param {string} name
 * @param {string} typed
 */
function closeness(name, typed) {
  const [whole, part] = [plain(name), plain(typed)];
  const tests = [
    name === typed,
    whole === part,
    whole.startsWith(part),
    part.split(' ').every((word) => ` ${whole}`.includes(` ${word}`)),
  ];
  return tests.includes(true) ? tests.indexOf(true) : whole.includes(part) ? 4 : Infinity;
}

/**
 * Is one letter added, dropped or changed, or a pair swapped?
 * @param {string} a
 * @param {string} b
 */
function isOneSlip(a, b) {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return isSwap || x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1);
}

/**
 * The names to offer, the one that Enter takes first.
 * @param {string} typed
 */
function offers(typed) {
  const ranked = state.classes.map(({ label }) => ({ label, rank: closeness(label, typed) }));
  const found = ranked
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_OFFERED);
  const labels = found.map(({ label }) => label);
  if (!typed || classNamed(typed)) return labels;
  // 1 is not short for 10, nor ham for shampoo, nor happy for unhappy.
  const digits = /\d+$/.exec(typed)?.[0];
  const shortened = found
    .filter(({ label, rank }) => rank < 4 && (!digits || label.split(/\D+/).includes(digits)))
    .map(({ label }) => label);
  const mistyped = ranked
    .filter(({ rank }) => rank === Infinity && typed.length >= TELLS_A_SLIP)
    .filter(({ label }) => isOneSlip(plain(label), plain(typed)))
    .slice(0, MOST_OFFERED)
    .map(({ label }) => label);
  return [...shortened, typed, ...mistyped, ...labels.filter((label) => !shortened.includes(label))];
}

/**
 * @param {string} prompt
 * @param {(label: string) => unknown} take
 * @param {() => void} leave On Escape.
 */
export function classBox(prompt, take, leave) {
  const id = `offers-${++boxes}`;
  const list = el('ul', { id, role: 'listbox', 'aria-label': 'Classes', tabindex: '-1', hidden: '' });
  const input = el('input', {
    role: 'combobox',
    placeholder: prompt,
    'aria-label': prompt,
    'aria-controls': id,
    'aria-autocomplete': 'list',
    'aria-expanded': 'false',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    maxlength: '200',
  });
  /** @type {string[]} */
  let offered = [];
  let active = 0;
  const typed = () => input.value.normalize().replace(/\s+/g, ' ').trim();

  /** @param {number} place */
  function highlight(place) {
    active = (place + offered.length) % offered.length;
    [...list.children].forEach((item, i) => item.setAttribute('aria-selected', String(i === active)));
    input.setAttribute('aria-activedescendant', `${id}-${active}`);
    list.children[active]?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {string[]} labels */
  function offer(labels) {
    offered = labels;
    fill(
      list,
      ...labels.map((label, i) => {
        const known = classNamed(label);
        const item = el(
          'li',
          { id: `${id}-${i}`, role: 'option' },
          classTag(label),
          el('span', known ? 'muted' : 'new', known ? counted(known.given, 'label') : 'New class'),
        );
        item.addEventListener('click', () => choose(label));
        return item;
      }),
    );
    list.hidden = labels.length === 0;
    const { top, bottom } = input.getBoundingClientRect();
    list.classList.toggle('above', innerHeight - bottom < Math.min(top, LIST_HEIGHT));
    input.setAttribute('aria-expanded', String(!list.hidden));
    if (list.hidden) input.removeAttribute('aria-activedescendant');
    else highlight(0);
  }

  function clear() {
    input.value = '';
    offer([]);
  }

  /** @param {string} label */
  function choose(label) {
    clear();
    take(label);
  }

  list.addEventListener('mousedown', (event) => event.preventDefault());
  input.addEventListener('input', () => offer(typed() ? offers(typed()) : []));
  input.addEventListener('click', () => offer(offers(typed())));
  input.addEventListener('blur', () => offer([]));
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      if (list.hidden) offer(offers(typed()));
      else highlight(active + (event.key === 'ArrowDown' ? 1 : -1));
    } else if (event.key === 'Enter') {
      const label = event.shiftKey || list.hidden ? typed() : offered[active];
      if (label) choose(label);
    } else if (event.key === 'Escape') {
      clear();
      leave();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
  return { node: el('div', 'class-box', input, list), input, clear };
}

/**
 * Would this key type a character?
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  return [...event.key].length === 1 && event.key !== ' ' && !isShortcut;
}
