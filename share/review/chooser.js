// Giving one row its class: the likeliest on number keys, and the box for any other.
import { classBox, isTyping } from './class-box.js';
import { classTag, tinted } from './colours.js';
import { button, el, fill, percent } from './dom.js';
import { classNamed, state } from './store.js';

const NUMBER_KEYS = 9;

/**
 * Classes that the model has not met yet follow its guesses, and the latest goes first among them.
 * @param {import('./types.js').Card} card
 * @returns {{label: string, chance?: number, key: string}[]}
 */
function choicesFor(card) {
  const guesses = card.guesses.filter(({ label }) => classNamed(label));
  const others = state.classes.filter(({ label }) => !guesses.some((guess) => guess.label === label));
  const all = [...guesses, ...others.sort((a, b) => b.number - a.number).map(({ label }) => ({ label }))];
  // Where the classes are digits, any other key for them would mislead.
  if (state.classes.every(({ label }) => /^\d$/.test(label)))
    return all.map((choice) => ({ ...choice, key: choice.label }));
  // With two the hand learns the keys, and would slip if they changed places.
  if (all.length === 2) all.sort((a, b) => (classNamed(a.label)?.number ?? 0) - (classNamed(b.label)?.number ?? 0));
  return all.slice(0, NUMBER_KEYS).map((choice, i) => ({ ...choice, key: String(i + 1) }));
}

/**
 * @param {(label: string) => unknown} take
 * @param {() => void} leave
 */
export function chooser(take, leave) {
  const buttons = el('div', { class: 'choices', role: 'group', 'aria-label': 'Likeliest classes' });
  const box = classBox('Type a class', take, leave);
  /** @type {ReturnType<typeof choicesFor>} */
  let choices = [];

  return {
    node: el('div', 'chooser', buttons, box.node),

    /** @param {import('./types.js').Card} card The keys then keep their meaning, whatever the model learns. */
    show(card) {
      choices = choicesFor(card);
      box.clear();
      box.input.placeholder = choices.length > 0 ? 'Type another class, old or new' : 'Type the name of its class';
      // By all the classes, so that the choices keep their places from row to row.
      const longest = state.classes.reduce((most, { label }) => Math.max(most, label.length), 0);
      buttons.style.setProperty('--longest-name', `${longest}ch`);
      fill(
        buttons,
        ...choices.map(({ label, chance, key }) => {
          const isShown = chance !== undefined && state.classes.length > 1;
          const node = button(
            { class: 'choice', 'aria-keyshortcuts': key },
            () => take(label),
            el('kbd', {}, key),
            classTag(label),
            isShown && el('span', 'chance', percent(100 * chance)),
          );
          node.style.setProperty('--share', `${isShown ? 100 * chance : 0}%`);
          return tinted(node, label);
        }),
      );
    },

    /** @param {KeyboardEvent} event */
    key(event) {
      if (event.target === box.input) return false;
      const choice = isTyping(event) && choices.find(({ key }) => key === event.key);
      const opens =
        event.key === 'Enter' && !(event.target instanceof HTMLElement && event.target.matches('a, button'));
      if (choice && !event.repeat) take(choice.label);
      if (!choice && (opens || isTyping(event))) box.input.focus();
      return Boolean(choice) || opens;
    },
  };
}
