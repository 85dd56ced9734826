// The frame: which view is open, the keys that work everywhere, and the server's health.
import { change, undo } from './changes.js';
import { classView } from './class-view.js';
import { byId, fill } from './dom.js';
import { askToDownload } from './download.js';
import { labelView } from './label-view.js';
import { doubtsView, searchView, skippedView } from './list-views.js';
import { mapView } from './map-view.js';
import { clearAlert, showAlert } from './notices.js';
import { showProgress } from './progress.js';
import { isConnected, state, watch } from './store.js';

/** @type {Map<string, (argument: string) => import('./types.js').View>} */
const VIEWS = new Map(
  Object.entries({
    label: labelView,
    classes: classView,
    doubts: doubtsView,
    search: searchView,
    map: mapView,
    skipped: skippedView,
  }),
);
const tabs = [...document.querySelectorAll('nav a')];
const keys = /** @type {HTMLDialogElement} */ (byId('keys'));

/** @type {import('./types.js').View | undefined} */
let view;

function openView() {
  if (!state) return;
  const [wanted, argument = ''] = location.hash.slice(1).split('/');
  const name = VIEWS.has(wanted) ? wanted : 'label';
  const wasInMenu = document.activeElement instanceof HTMLSelectElement;
  for (const tab of tabs) tab.setAttribute('aria-current', tab.getAttribute('href') === `#${name}` ? 'page' : 'false');
  view = (VIEWS.get(name) ?? labelView)(new URLSearchParams(`name=${argument}`).get('name') ?? '');
  fill(byId('view'), view.node);
  window.scrollTo(0, 0);
  byId('view').focus({ preventScroll: true });
  view.update();
  if (wasInMenu) view.node.querySelector('select')?.focus();
  else view.focus();
}

function showHealth() {
  const [kind, words] = !isConnected
    ? ['failed', 'No server']
    : state.busy
      ? ['busy', 'Learning']
      : state.failure
        ? ['failed', 'Model behind']
        : ['ready', 'Up to date'];
  byId('status').className = `status ${kind}`;
  byId('status').textContent = words;
  if (isConnected) clearAlert('server');
  else
    showAlert(
      'server',
      'The server does not answer.',
      `Every answer shown as saved is in ${state?.answers ?? 'the answers file'}. ` +
        'If it has stopped, start seep review again and open its new address.',
      null,
    );
  if (!isConnected || !state.failure) clearAlert('model');
  else showAlert('model', 'The model could not catch up.', state.failure, ['Try again', () => change('retry', {})]);
}

function update() {
  showHealth();
  if (!isConnected) return;
  const name = state.run.replace(/^.*\//, '');
  document.title = `${name} – seep review`;
  byId('run').textContent = name;
  byId('run').title = `${state.run}, with the answers in ${state.answers}`;
  byId('show-download').toggleAttribute('disabled', state.given === 0);
  showProgress();
  if (view) view.update();
  else openView();
}

/** @param {number} step */
function turnView(step) {
  const now = Math.max(
    0,
    tabs.findIndex((tab) => tab.getAttribute('aria-current') === 'page'),
  );
  location.hash = tabs[(now + step + tabs.length) % tabs.length].getAttribute('href') ?? '';
}

/** @type {Map<string, () => unknown>} */
const SHORTCUTS = new Map(
  Object.entries({
    '?': () => keys.showModal(),
    '/': () => (location.hash === '#search' ? view?.focus() : (location.hash = '#search')),
    '[': () => turnView(-1),
    ']': () => turnView(1),
  }),
);

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!view || event.isComposing || document.querySelector('dialog[open]')) return;
  const { target } = event;
  const isWriting = target instanceof HTMLInputElement && target.type !== 'checkbox' && target.value !== '';
  const hasControl = (event.ctrlKey && !event.altKey) || event.metaKey;
  const isInBox = target instanceof HTMLInputElement && target.getAttribute('role') === 'combobox';
  const shortcut = hasControl ? event.key === 'z' && undo : !isInBox && SHORTCUTS.get(event.key);
  if (shortcut && !isWriting) {
    event.preventDefault();
    if (!event.repeat) shortcut();
  } else if (view.key(event)) {
    event.preventDefault();
  }
}

document.addEventListener('keydown', onKey);
window.addEventListener('hashchange', openView);
window.addEventListener('undone', (event) => view?.undone(/** @type {CustomEvent} */ (event).detail));
byId('show-keys').addEventListener('click', () => keys.showModal());
byId('show-download').addEventListener('click', askToDownload);
watch(update);
