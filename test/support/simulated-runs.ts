import { Readable } from 'node:stream';
import { auc, confusion, rates } from '../../shared/core/metrics.ts';
import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { flagsAt } from '../../shared/evaluate/scored.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { combineFold } from '../../shared/pipeline/combine-stage.ts';
import { evaluateRun } from '../../shared/pipeline/evaluate-stage.ts';
import { gatherFolds } from '../../shared/pipeline/gather-stage.ts';
import { trainFoldMember } from '../../shared/pipeline/member-stage.ts';
import { prepareFold, resampleFold } from '../../shared/pipeline/prepare-stages.ts';
import { acceptRequest, keepSnapshot } from '../../shared/pipeline/preprocess-stage.ts';
import { scoreMasks, stepSelectors } from '../../shared/pipeline/select-stages.ts';
import { openWork } from '../../shared/run/work.ts';
import { createDiskStore } from '../../shared/store/disk.ts';

const EFFECTS = [0.8, -0.5, 0.4, 0, 0, 0, 0.7, 0];
const NUMBERS = 6;

/** Six measurements and two flags, of which half matter. At a `strength` of 1 the best AUC is about 0.76, and at 0 it is 0.5. */
export function simulatedPatients(rows, seed, { strength = 1, intercept = -1.8 } = {}) {
  const random = createRandom(seed, 'simulated patients');
  const draw = (column) => (column < NUMBERS ? Number(random.normal().toFixed(2)) : Number(random.float() < 0.3));
  const columns = EFFECTS.map((_, column) => Float64Array.from(range(rows), () => draw(column)));
  const outcome = Uint8Array.from(range(rows), (row) => {
    const signal = EFFECTS.reduce((total, effect, column) => total + effect * columns[column][row], 0);
    return Number(random.float() < sigmoid(intercept + strength * signal));
  });
  return { columns, outcome };
}

export function acceptPatients({ columns, outcome }, settings) {
  const header = [...columns.map((_, column) => `x${column}`), 'stroke'];
  const rows = Array.from(outcome, (event, row) => [...columns.map((column) => column[row]), event]);
  return acceptCsv([header, ...rows].join('\n'), settings);
}

export function acceptCsv(text, settings) {
  const source = { name: 'cohort.csv', open: () => Readable.from([Buffer.from(text)]) };
  return acceptRequest({ name: 'default', file: source.name, uploadedAt: '', source, settings });
}

/** Every stage up to the figures, on this thread. What each made can be read from the `Work`. */
export async function runStages(folder, accepted) {
  const work = openWork(createDiskStore(folder), 'run');
  const { folds } = await keepSnapshot(work, accepted);
  for (const fold of folds) await prepareFold(work, { fold }).then(() => resampleFold(work, { fold }));
  for (let round = 0, isSelecting = true; isSelecting; round++) {
    const { batches, members } = await stepSelectors(work, { round });
    for (const batch of batches) await scoreMasks(work, { round, batch });
    for (const member of members) await trainFoldMember(work, { member });
    isSelecting = batches.length > 0;
  }
  for (const fold of folds) await combineFold(work, { fold });
  await gatherFolds(work);
  await evaluateRun(work);
  return work;
}

/** What a model does on many fresh patients. */
export function trueFigures(model, { columns, outcome }) {
  const risk = createScorer(model).risks(model.fields.map(({ name }) => columns[Number(name.slice(1))]));
  return { auc: auc(outcome, risk), ...rates(confusion(outcome, flagsAt(risk, model.threshold))) };
}
