// Requests to the server. Addresses are relative, so each carries the page's token.

/** The server said no; or, with status 0, did not answer. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [query]
 */
export function address(name, query = {}) {
  const pairs = Object.entries(query).map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  return pairs.length > 0 ? `${name}?${pairs.join('&')}` : name;
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Refusal(0, 'the server does not answer');
  });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [query]
 */
export async function get(name, query) {
  return (await request(address(name, query))).json();
}

/**
 * @param {string} name
 * @param {object} body
 */
export async function post(name, body) {
  const headers = { 'Content-Type': 'application/json' };
  return (await request(name, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

/**
 * A failure as a sentence.
 * @param {unknown} error
 */
export function reason(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.replace(/^(?!seep|\S+[:.])./u, (first) => first.toUpperCase())}.`;
}
