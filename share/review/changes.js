// Changing the answers. Nothing is shown as taken until the server has said that it is on the disk.
import { classTag } from './colours.js';
import { button, counted, el, idTag } from './dom.js';
import { clearAlert, showAlert, toast } from './notices.js';
import { post, reason, Refusal } from './server.js';
import { accept, poll, state } from './store.js';

let isSaving = false;

/**
 * A change made while another is being saved is dropped: it was meant for what is about to be replaced.
 * @param {string} name
 * @param {object} body
 * @returns {Promise<boolean>} Whether it was taken.
 */
export async function change(name, body) {
  if (isSaving) return false;
  isSaving = true;
  try {
    accept(await post(name, body));
    clearAlert('saving');
    return true;
  } catch (error) {
    const isUnknown = error instanceof Refusal && error.status === 0;
    showAlert('saving', isUnknown ? 'That may not have been saved.' : 'That was not saved.', reason(error));
    poll();
    return false;
  } finally {
    isSaving = false;
  }
}

/**
 * @param {import('./types.js').Card[]} cards
 * @param {(card: import('./types.js').Card) => string | null} labelOf Null takes the label back.
 * @param {string} [asked]
 */
export function answer(cards, labelOf, asked) {
  return change('answer', {
    answers: cards.map((card) => ({ row: card.row, was: card.label, label: labelOf(card), asked })),
  });
}

/** @param {import('./types.js').Step} step */
export function describe(step) {
  const subject = step.from ? classTag(step.from) : step.count > 1 ? counted(step.count, 'row') : idTag(step.id ?? '');
  const outcome = step.asked === 'skipped' ? 'skipped' : step.mixed ? 'labelled' : 'taken back';
  const hasClass = step.label !== null && !step.mixed;
  return el(
    'span',
    'step',
    subject,
    el('span', 'muted', hasClass ? ' → ' : ` ${outcome}`),
    hasClass && classTag(step.label ?? ''),
  );
}

export async function undo() {
  const [step] = state.recent;
  if (!step) return toast('There is nothing to undo.');
  if (!(await change('undo', { step: step.step }))) return;
  toast('Undone: ', describe(step));
  window.dispatchEvent(new CustomEvent('undone', { detail: step }));
}

export function announceLast() {
  toast('Saved: ', describe(state.recent[0]), button('quiet', undo, 'Undo'));
}
