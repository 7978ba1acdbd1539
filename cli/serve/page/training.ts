import type { RunDescription } from '../../../shared/api/description.ts';
import type { Summary } from '../../../shared/results/summary.ts';
import { bullets, byId, type Child, element, fill, notice, paragraph, reportLink } from './dom.ts';
import { count, interval } from './format.ts';
import { ask } from './requests.ts';

const FOLLOW_MS = 400;

const form = byId<HTMLFormElement>('upload');
const picker = byId<HTMLInputElement>('file');
const run = byId('run');
const entry = (id: string): HTMLInputElement => byId<HTMLInputElement>(id);
const listed = (id: string): string[] => entry(id).value.match(/\S(.*\S)?/g) ?? [];

let training = false;

/** `onTrained` hears the model's name when a run has made a version. */
export function startTrainingForm(onTrained: (name: string) => void): void {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (training) return;
    setTraining(true);
    try {
      const summary = await upload((picker.files as FileList)[0]);
      fill(run, ...verdict(summary));
      onTrained(summary.name);
    } catch (error) {
      fill(run, notice('bad', 'Not trained', paragraph((error as Error).message)));
    }
    setTraining(false);
  });
  acceptDrops();
}

/** A disabled button would lose the keyboard's focus. */
function setTraining(value: boolean): void {
  training = value;
  byId('train').setAttribute('aria-disabled', String(value));
}

/** The whole page takes a dropped file: a near miss would make the browser open it in place of the page. */
function acceptDrops(): void {
  const zone = byId('drop-zone');
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    zone.classList.add('over');
  });
  document.addEventListener('dragleave', () => zone.classList.remove('over'));
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    zone.classList.remove('over');
    picker.files = event.dataTransfer.files;
    byId('train').focus();
  });
}

async function upload(file: File): Promise<Summary> {
  const query = new URLSearchParams({ file: file.name });
  for (const id of ['name', 'target', 'positive', 'group', 'ignore', 'keep']) {
    for (const value of listed(id)) query.append(id, value);
  }
  const stage = element('span', {}, `Reading ${file.name}`);
  fill(run, element('p', { class: 'progress' }, element('progress', { 'aria-label': 'Training' }), stage));
  // A browser will not read a file that was saved again after it was chosen, and reports that as a network fault.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(`${file.name} has changed or cannot be read. Choose it again.`)));
  const { id } = await ask<{ id: string }>(`page/uploads?${query}`, { method: 'POST', body: file });
  return follow(id, stage);
}

async function follow(id: string, stage: HTMLElement): Promise<Summary> {
  for (;;) {
    const { state, progress = 'Training', cause } = await ask<RunDescription>(`v1/runs/${id}`);
    if (state === 'succeeded') return ask<Summary>(`page/summaries/${id}`);
    if (state === 'failed') throw new Error(cause?.message);
    // A screen reader would say the same text again.
    if (stage.textContent !== progress) stage.textContent = progress;
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MS));
  }
}

function verdict({ name, version, data, metrics, promoted, heldBack, warnings }: Summary): Child[] {
  const facts = paragraph(
    `${count(data.rows)} rows, ${count(data.events)} with ${data.target} = ${data.positive}. `,
    `AUC ${interval(metrics.auc)}. `,
    reportLink(name, version, 'Open the report'),
  );
  const reasons = heldBack.map(({ message }) => message);
  const doubted = heldBack.filter(({ code }) => code === 'outcome-proxy').flatMap(({ columns = [] }) => columns);
  const findings = [
    ...warnings.map(({ message }) => message).filter((message) => !reasons.includes(message)),
    ...data.excluded.map(({ name, reason }) => `"${name}" was left out: ${reason}.`),
  ];
  return [
    promoted
      ? notice('good', `Version ${version} is now served`, facts)
      : notice('warn', `Version ${version} was held back`, facts, bullets(reasons)),
    doubted.length > 0 && auditQuestions([...new Set(doubted)]),
    findings.length > 0 && element('div', {}, element('h3', {}, 'What the audit found'), bullets(findings)),
  ];
}

/** Neither answer is chosen beforehand: only someone who knows the data can tell. */
function auditQuestions(columns: string[]): HTMLElement {
  const answer = (at: number, value: string, text: string): HTMLElement =>
    element('label', {}, element('input', { type: 'radio', name: `answer-${at}`, value, required: '' }), text);
  const questions = element(
    'form',
    {},
    ...columns.map((column, at) =>
      element(
        'fieldset',
        {},
        element('legend', {}, `Is "${column}" known at the time of the prediction?`),
        answer(at, 'keep', 'Yes, keep it'),
        answer(at, 'ignore', 'No, leave it out'),
      ),
    ),
    element('p', { class: 'actions' }, element('button', {}, 'Train again')),
  );
  questions.addEventListener('submit', (event) => {
    event.preventDefault();
    const answers = new FormData(questions);
    for (const [at, column] of columns.entries()) {
      const list = answers.get(`answer-${at}`) as string;
      entry(list).value = [...listed(list), column].join('\n');
    }
    byId<HTMLDetailsElement>('column-choices').open = true;
    byId('train').focus();
    form.requestSubmit();
  });
  return questions;
}
