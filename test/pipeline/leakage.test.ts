import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { combineFold } from '../../shared/pipeline/combine-stage.ts';
import { evaluateRun } from '../../shared/pipeline/evaluate-stage.ts';
import { gatherFolds } from '../../shared/pipeline/gather-stage.ts';
import { trainFoldMember } from '../../shared/pipeline/member-stage.ts';
import { prepareFold, resampleFold } from '../../shared/pipeline/prepare-stages.ts';
import { acceptRequest, keepSnapshot } from '../../shared/pipeline/preprocess-stage.ts';
import { scoreMasks, stepSelectors } from '../../shared/pipeline/select-stages.ts';
import { artifacts } from '../../shared/run/fold-artifacts.ts';
import { handovers, openWork } from '../../shared/run/work.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { scratchFolders } from '../support/cli.ts';

const scratch = scratchFolders();
const csv = sampleCsv({ rows: 600, logOddsShift: 2 });
const settings = parseSettings({ folds: 2, repeats: 1, search: { iterations: 4 } });

function accept(text) {
  const source = { name: 'cohort.csv', open: () => Readable.from([Buffer.from(text)]) };
  return acceptRequest({ name: 'default', file: source.name, uploadedAt: '', source, settings });
}

/** Every stage up to the figures, so that what each fold learned can be read. */
async function run(accepted) {
  const work = openWork(createDiskStore(scratch()), 'run');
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
  const { metrics } = (await work.read(handovers.evaluated)).model;
  return { firstFold: { ...accepted.splits[0], ...(await work.read(artifacts.scores(0))) }, metrics };
}

test("a test patient's risks and thresholds do not depend on the fold's other test rows", async () => {
  const { cohort, ...rest } = await accept(csv);
  const before = (await run({ cohort, ...rest })).firstFold;
  const spoiled = new Set(before.test.subarray(10));
  // Gaps stay gaps, and every other value of those rows gives their outcome away.
  const columns = cohort.columns.map((column) =>
    column.map((value, row) => (spoiled.has(row) ? 0 * value + cohort.outcome[row] : value)),
  );
  const after = (await run({ cohort: { ...cohort, columns }, ...rest })).firstFold;

  const ofTheOthers = ({ risk, threshold, parts: { members, logistic } }) => ({
    risks: [risk, logistic.risk, ...members].map((risks) => risks.slice(0, 10)),
    thresholds: [threshold, logistic.threshold],
  });
  expect(after.risk).not.toEqual(before.risk);
  expect(ofTheOthers(after)).toEqual(ofTheOthers(before));
});

test('a patient who is in the table four times stays in one fold, and counts once in the intervals', async () => {
  const [header, ...rows] = csv.trimEnd().split('\n');
  const once = await run(await accept(csv));
  const repeated = await run(await accept([header, ...rows, ...rows, ...rows, ...rows].join('\n')));

  const patients = new Set(Array.from(repeated.firstFold.test, (row) => row % rows.length));
  expect(repeated.firstFold.test).toHaveLength(4 * patients.size);
  // Taken for different patients, four times the rows would halve the interval.
  const widthOf = ({ metrics: { auc } }) => auc.high - auc.low;
  expect(widthOf(repeated) / widthOf(once)).toBeGreaterThan(0.8);
});
