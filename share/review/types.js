// The shapes of what the server sends, and of a view. Only the type checker reads this.

/**
 * @typedef {object} Card A row.
 * @property {number} row
 * @property {string} id
 * @property {string | null} label As given.
 * @property {boolean} skipped
 * @property {{label: string, chance: number}[]} guesses Likeliest first.
 * @property {string} [text]
 * @property {[string, string][]} [cells]
 * @property {number} [more] Columns left out.
 * @property {boolean} [picture]
 * @property {string} [trouble] Why it cannot be shown.
 * @property {string} [asked] In the queue: picked or random.
 * @property {string} [suggested] By audit.
 */

/**
 * @typedef {object} Step A change that can be undone.
 * @property {number} step
 * @property {number} count
 * @property {string | null} label
 * @property {boolean} [mixed] The rows got different labels.
 * @property {number} [row]
 * @property {string} [id]
 * @property {string | null} [asked]
 * @property {string} [from] Of a renaming.
 */

/**
 * @typedef {object} Estimate As `seep estimate` prints it.
 * @property {number} accuracy
 * @property {number} low
 * @property {number} high
 * @property {number} majority
 * @property {number} rows
 * @property {number} checked
 * @property {boolean} better_than_chance
 * @property {{label: string, accuracy: number | null}[]} classes
 * @property {{target: number, rows: number}[]} precision
 * @property {string} [unavailable] Why there is none.
 */

/**
 * @typedef {object} State
 * @property {string} run
 * @property {string} answers
 * @property {number} rows
 * @property {number} given
 * @property {number} skipped
 * @property {number} random
 * @property {number} revision Of the answers.
 * @property {number} edition Of the model.
 * @property {boolean} busy
 * @property {string} failure
 * @property {string | null} hunted
 * @property {{label: string, number: number, given: number, inferred: number}[]} classes
 * @property {Estimate | null} estimate
 * @property {[number, number, number, number][]} trend Labels, accuracy, low and high.
 * @property {Step[]} recent Latest first.
 */

/** @typedef {{total: number, page: number, size: number, rows: Card[]}} Page */

/** @typedef {[row: number, x: number, y: number, classNumber: number, chance: number, given: boolean]} Point */

/**
 * @typedef {object} View
 * @property {HTMLElement} node
 * @property {() => void} focus
 * @property {() => void} update The state has changed.
 * @property {(event: KeyboardEvent) => boolean} key Whether it took the key.
 * @property {(step: Step) => void} undone
 */

export {};
