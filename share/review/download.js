// Handing over the labelled table.
import { button, counted, dialog, el, fill } from './dom.js';
import { address, reason, request } from './server.js';
import { estimate, state } from './store.js';

/** @param {string} precision */
async function save(precision) {
  const table = await (await request(address('labelled.csv', { precision }))).blob();
  const stem = state.run.replace(/^.*\//, '').replace(/\.seep$/, '');
  const link = el('a', { href: URL.createObjectURL(table), download: `${stem}-labelled.csv` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * @param {number} value
 * @param {string} title
 * @param {string} detail
 */
function option(value, title, detail) {
  const input = el('input', { type: 'radio', name: 'precision', value: String(value) });
  input.checked = value === 0;
  return el('label', 'option', input, el('span', {}, title), el('span', 'muted', detail));
}

export function askToDownload() {
  const levels = (estimate()?.precision ?? []).filter(({ rows }) => rows > 0 && rows !== estimate()?.rows);
  const submit = el('button', 'primary', 'Download CSV');
  const trouble = el('p', { class: 'trouble', role: 'alert' });
  const form = el(
    'form',
    {},
    el('p', 'muted', 'Each row gets its label, a confidence, and whether it was given or inferred.'),
    option(0, 'Label every row', counted(state.rows, 'row')),
    ...levels.map(({ target, rows }) =>
      option(target, `Only at ${target}% precision`, `${counted(state.given + rows, 'row')}; the rest unsure`),
    ),
    trouble,
    el(
      'div',
      'buttons',
      button({}, () => node.close(), 'Cancel'),
      submit,
    ),
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit.disabled = true;
    fill(submit, el('span', 'spinner'), 'Labelling');
    save(String(new FormData(form).get('precision'))).then(
      () => node.close(),
      (error) => {
        submit.disabled = false;
        fill(submit, 'Try again');
        fill(trouble, reason(error));
      },
    );
  });
  const node = dialog('Download the labelled table', form);
}
