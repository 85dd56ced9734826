// Telling the user: lasting alerts for what went wrong, and a passing note of what was done.
import { button, byId, el, fill } from './dom.js';

const TOAST_MS = 5000;

/** @type {Map<string, HTMLElement>} */
const alerts = new Map();
let toastTimer = 0;

/** @param {string} topic */
export function clearAlert(topic) {
  alerts.get(topic)?.remove();
  alerts.delete(topic);
}

/**
 * A topic has one alert at a time.
 * @param {string} topic
 * @param {string} title
 * @param {string} detail
 * @param {[string, () => unknown] | null} [action]
 */
export function showAlert(topic, title, detail, action = ['Dismiss', () => clearAlert(topic)]) {
  const words = el('p', {}, el('strong', {}, title), ' ', detail);
  const node = el('div', 'alert', words, action && button({}, action[1], action[0]));
  if (alerts.get(topic)?.textContent === node.textContent) return;
  clearAlert(topic);
  alerts.set(topic, node);
  byId('alerts').append(node);
}

/** @param {import('./dom.js').Child[]} children None clears it. */
export function toast(...children) {
  fill(byId('toast'), ...children);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId('toast')), TOAST_MS);
}
