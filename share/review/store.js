// Where the work stands, kept up with the server, which is the only place that it is decided.
import { get } from './server.js';

const BUSY_POLL_MS = 150;
const IDLE_POLL_MS = 2000;
const naturally = new Intl.Collator(undefined, { numeric: true });

/** @type {import('./types.js').State} Set before any view is made. */
export let state;
export let isConnected = true;

/** @type {() => void} */
let listener = () => {};
let timer = 0;

/** @param {import('./types.js').State} fresh */
export function accept(fresh) {
  fresh.classes.sort((a, b) => naturally.compare(a.label, b.label));
  const isOvertaken = state && (fresh.revision < state.revision || fresh.edition < state.edition);
  const isSame = isConnected && JSON.stringify(fresh) === JSON.stringify(state);
  isConnected = true;
  if (!isOvertaken && !isSame) {
    state = fresh;
    listener();
  }
  clearTimeout(timer);
  timer = setTimeout(poll, state.busy ? BUSY_POLL_MS : IDLE_POLL_MS);
}

export async function poll() {
  const fresh = await get('state').catch(() => null);
  if (fresh) return accept(fresh);
  isConnected = false;
  listener();
  clearTimeout(timer);
  timer = setTimeout(poll, IDLE_POLL_MS);
}

/** @param {() => void} onChange */
export function watch(onChange) {
  listener = onChange;
  window.addEventListener('focus', poll);
  poll();
}

/** @param {string | null} label */
export function classNamed(label) {
  return state.classes.find((entry) => entry.label === label);
}

/** The estimate, if there is one to rely on. */
export function estimate() {
  return state.estimate?.better_than_chance ? state.estimate : null;
}
