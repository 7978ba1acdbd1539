import type { ModelDescription, RunDescription } from '../../../shared/api/description.ts';
import type { Overview } from '../page-routes.ts';
import { byId, element, fill, notice, paragraph } from './dom.ts';
import { showRuns, showVersions } from './history.ts';
import { showPatientForm } from './patient-form.ts';
import { ask } from './requests.ts';
import { startTrainingForm } from './training.ts';

const REFRESH_MS = 2000;

const modelChoice = byId<HTMLSelectElement>('model');
const drawn = new Map<string, string>();
let chosenName = new URLSearchParams(location.search).get('model') ?? '';
let refreshing = Promise.resolve();

/** Drawing a part again would take the keyboard's focus out of it, so that waits for a change. */
async function whenChanged(part: string, state: unknown, draw: () => unknown): Promise<void> {
  const text = JSON.stringify(state);
  if (drawn.get(part) === text) return;
  await draw();
  drawn.set(part, text);
}

async function drawPage(): Promise<void> {
  const overview = await ask<Overview>(`page/overview?model=${encodeURIComponent(chosenName)}`);
  const { name, names, served, hasStore, takesUploads } = overview;
  byId('training').hidden = !takesUploads;
  byId('history').hidden = !hasStore;
  byId('model-choice').hidden = names.length < 2;
  await whenChanged('names', [name, names], () => {
    fill(modelChoice, ...names.map((each) => element('option', {}, each)));
    modelChoice.value = name;
    byId<HTMLInputElement>('name').value = name;
  });
  await whenChanged('versions', overview, () => showVersions(overview));
  const { runs } = await ask<{ runs: RunDescription[] }>(`v1/runs?model=${encodeURIComponent(name)}`);
  await whenChanged('runs', runs, () => showRuns(runs));
  await whenChanged('form', [name, served], async () => {
    if (served) showPatientForm(await ask<ModelDescription>(`v1/models/${name}?version=${served}`));
    byId('scoring').hidden = !served;
  });
}

/** One refresh waits for another, so that an older answer never overwrites a newer one. */
function refresh(): Promise<void> {
  const showTrouble = (message = ''): Promise<void> =>
    whenChanged('trouble', message, () => {
      fill(byId('trouble'), message && notice('bad', 'This page is out of date', paragraph(message)));
    });
  refreshing = refreshing.then(drawPage).then(
    () => showTrouble(),
    (error) => showTrouble(error.message),
  );
  return refreshing;
}

function choose(name: string): void {
  chosenName = name;
  history.replaceState(null, '', `?model=${name}`);
  refresh();
}

async function keepFresh(): Promise<void> {
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}

modelChoice.addEventListener('change', () => choose(modelChoice.value));
startTrainingForm(choose);
keepFresh();
