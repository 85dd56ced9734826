// A class's rows as a grid, with renaming, merging and hunting.
import { announceLast, change } from './changes.js';
import { classTag } from './colours.js';
import { button, counted, dialog, el, empty, fill, number } from './dom.js';
import { CONFIRM, grid, TAKE_BACK } from './grid.js';
import { get } from './server.js';
import { classNamed, state } from './store.js';

const LISTS = [
  ['sure', 'Surest'],
  ['doubtful', 'Least sure'],
  ['given', 'Given'],
];

/** It is kept from class to class. */
let show = 'sure';

/** @param {string} label */
export function classAddress(label) {
  return `#classes/${encodeURIComponent(label)}`;
}

/** @param {string} from */
function askToRename(from) {
  const input = el('input', { 'aria-label': 'New name', list: 'other-classes', autocomplete: 'off', maxlength: '200' });
  const others = state.classes.filter(({ label }) => label !== from).map(({ label }) => el('option', { value: label }));
  const effect = el('p', 'muted');
  const submit = el('button', 'primary');
  const form = el(
    'form',
    {},
    input,
    el('datalist', { id: 'other-classes' }, ...others),
    effect,
    el(
      'div',
      'buttons',
      button({}, () => node.close(), 'Cancel'),
      submit,
    ),
  );
  const to = () => (classNamed(input.value) ? input.value : input.value.normalize().replace(/\s+/g, ' ').trim());

  function explain() {
    const merges = to() !== from && classNamed(to());
    const labels = counted(classNamed(from)?.given ?? 0, 'label');
    submit.textContent = merges ? 'Merge' : 'Rename';
    submit.disabled = !to() || to() === from;
    if (merges)
      fill(effect, `Its ${labels} will join the ${number(merges.given)} of `, classTag(to()), '. You can undo this.');
    else fill(effect, 'Type a new name, or that of another class to merge the two.');
  }

  input.addEventListener('input', explain);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    node.close();
    if (!(await change('rename', { from, to: to() }))) return;
    announceLast();
    location.hash = classAddress(to());
  });
  explain();
  const node = dialog(`Rename or merge ${from}`, form);
}

/** @param {string} label */
async function hunt(label) {
  if (await change('hunt', { label })) location.hash = '#label';
}

/**
 * @param {string} wanted
 * @returns {import('./types.js').View}
 */
export function classView(wanted) {
  const label = (classNamed(wanted) ?? state.classes[0])?.label;
  if (label === undefined) {
    const node = empty(
      'There are no classes yet',
      el('a', { href: '#label' }, 'Label a few rows'),
      ', and each class will have its grid here.',
    );
    return {
      node,
      focus() {},
      update() {},
      key: () => false,
      undone: () => window.dispatchEvent(new Event('hashchange')),
    };
  }
  const rows = grid({
    load: (page) => get('class', { label, show, page }),
    whenEmpty: () => empty(show === 'given' ? 'No row has this label' : 'No other row seems to be of this class'),
    actions: [CONFIRM, TAKE_BACK],
  });
  const menu = el(
    'select',
    { 'aria-label': 'Class' },
    ...state.classes.map((entry) => el('option', { value: entry.label }, entry.label)),
  );
  menu.value = label;
  menu.addEventListener('change', () => (location.hash = classAddress(menu.value)));
  const tabs = LISTS.map(([name, title]) => button({}, () => list(name), title));

  /** @param {string} name */
  function list(name) {
    show = name;
    tabs.forEach((tab, i) => tab.setAttribute('aria-pressed', String(LISTS[i][0] === show)));
    rows.reload(0, 0);
  }

  /** @param {import('./types.js').Step} step */
  function undone(step) {
    if (step.from) location.hash = classAddress(step.from);
    else rows.reload();
  }

  list(show);
  const head = el(
    'div',
    'view-head',
    menu,
    el('div', { class: 'segments', role: 'group', 'aria-label': 'Which rows' }, ...tabs),
    el(
      'div',
      'buttons',
      button('quiet', () => hunt(label), 'Find more'),
      button('quiet', () => askToRename(label), 'Rename or merge'),
    ),
  );
  return { ...rows, node: el('div', {}, head, rows.node), undone };
}
