// A colour for each class. It goes by the class's number, so it stays as others come and go.
import { breakable, el } from './dom.js';
import { classNamed } from './store.js';

const FIRST_COLOURS = [
  '#3b82f6',
  '#f08c1a',
  '#22a565',
  '#e5484d',
  '#9a6ae0',
  '#17aec4',
  '#e660b0',
  '#a8a520',
  '#a5704a',
  '#6b7f99',
];
const GOLDEN_ANGLE = 137.508;

/** @param {number} number Negative for no class. */
export function colourOf(number) {
  if (number < 0) return '#9aa1a8';
  return FIRST_COLOURS[number] ?? `hsl(${(number * GOLDEN_ANGLE) % 360} 58% ${44 + 8 * (number % 3)}%)`;
}

/**
 * @template {HTMLElement} T
 * @param {T} node
 * @param {string} label
 */
export function tinted(node, label) {
  node.style.setProperty('--tint', colourOf(classNamed(label)?.number ?? -1));
  return node;
}

/**
 * A class's name after its dot.
 * @param {string} label
 */
export function classTag(label) {
  return tinted(el('span', { class: 'class-tag', title: label }, el('bdi', {}, ...breakable(label))), label);
}
