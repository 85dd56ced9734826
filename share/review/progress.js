// The side panel, which tells the user when to stop.
import { classAddress } from './class-view.js';
import { classTag, tinted } from './colours.js';
import { byId, counted, el, fill, number, percent } from './dom.js';
import { reason } from './server.js';
import { estimate, state } from './store.js';
import { trendChart } from './trend.js';

const PRESS_MS = 200;

/**
 * @param {number} whole
 * @param {number[]} parts The second is paler.
 */
function meter(whole, ...parts) {
  return el(
    'span',
    'meter',
    ...parts.map((part) => {
      const piece = el('span');
      piece.style.width = `${whole > 0 ? (100 * part) / whole : 0}%`;
      return piece;
    }),
  );
}

function whyNoEstimate() {
  if (state.given === state.rows) return 'Every row has a given label, so none is left to predict.';
  if (state.classes.length < 2) return 'It appears once two classes have a few labels each.';
  if (state.classes.every(({ given }) => given < 2)) return 'It appears once a class has two labels.';
  return state.busy ? 'Working it out…' : reason(state.estimate?.unavailable ?? 'the model is behind');
}

/** @param {import('./types.js').Estimate} figures */
function likely(figures) {
  return `${Math.floor(figures.low)}–${Math.ceil(figures.high)}%`;
}

/** @param {import('./types.js').Estimate} figures */
function largestClass(figures) {
  return el('p', 'muted', `Always naming the largest class would score ${percent(figures.majority)}.`);
}

/** @param {import('./types.js').Estimate} figures */
function tooEarly(figures) {
  return el(
    'p',
    'caution',
    el('strong', {}, 'Too early to tell. '),
    `The labels so far are predicted no better than by chance, so do not rely on the estimate of ${likely(figures)}.`,
  );
}

function accuracy() {
  const known = estimate();
  const title = el('h2', {}, 'Estimated accuracy');
  if (state.estimate?.better_than_chance === false) return el('section', {}, title, tooEarly(state.estimate));
  if (!known) return el('section', {}, title, el('p', 'muted', whyNoEstimate()));
  const basis = known.checked > 0 ? `, with ${counted(known.checked, 'random check')}` : '. Random checks will test it';
  return el(
    'section',
    {},
    title,
    el(
      'p',
      'figure',
      el('strong', { id: 'accuracy' }, percent(known.accuracy)),
      el('span', { title: 'A 90% interval' }, `likely ${likely(known)}`),
    ),
    el('p', 'muted', `On the ${counted(known.rows, 'row')} without a label${basis}.`),
    known.low < known.majority && largestClass(known),
    state.trend.length > 1 && trendChart(state.trend),
  );
}

function acceptable() {
  const known = estimate();
  return (
    known &&
    el(
      'section',
      {},
      el('h2', {}, 'Rows you could accept'),
      el(
        'ul',
        'levels',
        ...known.precision.map(({ target, rows }) =>
          el(
            'li',
            {},
            el('span', {}, `at ${target}% precision`),
            meter(known.rows, rows),
            el('span', 'count', number(rows)),
          ),
        ),
      ),
    )
  );
}

function classes() {
  const largest = state.classes.reduce((most, { given, inferred }) => Math.max(most, given + inferred), 0);
  const items = state.classes.map(({ label, given, inferred }) => {
    const title = `${label}: ${number(given)} given, ${number(inferred)} inferred`;
    return el(
      'li',
      {},
      tinted(
        el(
          'a',
          { href: classAddress(label), 'aria-label': title },
          classTag(label),
          el('span', 'count muted', number(given)),
          el('span', 'count', number(given + inferred)),
          meter(largest, given, inferred),
        ),
        label,
      ),
    );
  });
  const heading = el(
    'h2',
    'class-heading',
    el('span', {}, 'Classes'),
    ...(items.length > 0 ? ['Given', 'Rows'] : []).map((word) => el('span', 'count', word)),
  );
  return el(
    'section',
    {},
    heading,
    items.length > 0 ? el('ul', 'class-list', ...items) : el('p', 'muted', 'None yet.'),
  );
}

function labelled() {
  return el(
    'section',
    {},
    el('h2', {}, 'Labelled'),
    el(
      'p',
      'tally',
      el('span', {}, el('strong', { id: 'given' }, number(state.given)), ` of ${counted(state.rows, 'row')}`),
      state.skipped > 0 && el('a', { href: '#skipped' }, `${number(state.skipped)} skipped`),
    ),
    meter(state.rows, state.given),
  );
}

export function showProgress() {
  const panel = byId('progress');
  // A link that is replaced between press and release would lose the click.
  if (panel.matches(':active')) return void setTimeout(showProgress, PRESS_MS);
  const focused = panel.contains(document.activeElement) && document.activeElement?.getAttribute('href');
  const scrolled = panel.querySelector('.class-list')?.scrollTop ?? 0;
  fill(panel, labelled(), accuracy(), acceptable(), classes());
  panel.querySelector('.class-list')?.scrollTo(0, scrolled);
  [...panel.querySelectorAll('a')]
    .find((link) => link.getAttribute('href') === focused)
    ?.focus({ preventScroll: true });
}
