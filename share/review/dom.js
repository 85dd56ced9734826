// Building the page. Users' text only ever goes in as text nodes.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string | Record<string, string>} [attributes] Or just the class.
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes } : attributes))
    node.setAttribute(name, value);
  fill(node, ...children);
  return node;
}

/**
 * @param {string | Record<string, string>} attributes
 * @param {() => unknown} act
 * @param {Child[]} children
 */
export function button(attributes, act, ...children) {
  const node = el('button', attributes, ...children);
  node.type = 'button';
  node.addEventListener('click', act);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * What stands in place of content that is missing, or (with the class `waiting`) on its way.
 * @param {string} title
 * @param {Child[]} detail
 */
export function empty(title, ...detail) {
  return el('div', 'empty', el('h2', {}, title), detail.length > 0 && el('p', {}, ...detail));
}

/** @param {string} title */
export function waiting(title) {
  return el('div', 'empty waiting', el('span', 'spinner'), el('h2', {}, title));
}

/**
 * A modal dialog, which is gone once it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const node = el('dialog', { 'aria-label': title }, el('h2', {}, title), ...children);
  node.addEventListener('close', () => node.remove());
  document.body.append(node);
  node.showModal();
  return node;
}

/**
 * A row's id. One that does not fit loses its beginning, since paths differ at the end.
 * @param {string} id
 */
export function idTag(id) {
  return el('span', { class: 'id', title: id }, el('bdi', { dir: 'ltr' }, id));
}

/**
 * A name that may wrap after its underscores, as it would at spaces.
 * @param {string} name
 */
export function breakable(name) {
  return name.split(/(?<=_)/).flatMap((part, i) => (i > 0 ? [el('wbr'), part] : [part]));
}

/** @param {number} n */
export function number(n) {
  return n.toLocaleString('en');
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function counted(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
}

/**
 * Never rounded up to a certainty.
 * @param {number} value From 0 to 100.
 */
export function percent(value) {
  return `${value < 100 ? Math.min(99, Math.round(value)) : 100}%`;
}
