import { toBytes } from '../core/bytes.ts';
import { columnsFor, describeCohort } from '../evaluate/describe.ts';
import { describeEffects } from '../evaluate/effects.ts';
import { createScorer } from '../model/scorer.ts';
import { figuresOfModel, type TrainingFigures } from '../report/figures.ts';
import { renderReport } from '../report/report.ts';
import { handovers, type Work } from '../run/work.ts';
import { keys } from '../store/keys.ts';
import { toJson } from '../store/store.ts';
import { takeFingerprints } from '../validation/fingerprints.ts';
import { assessed } from './evaluate-stage.ts';

/** Writes the run's report, its figures and the version's fingerprints. */
export async function reportRun(work: Work): Promise<void> {
  const [{ name, file, dataHash, data, settings }, cohort, { heldOut }, { model, warnings }, assessment] =
    await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(handovers.trained),
      work.read(handovers.evaluated),
      work.read(assessed),
    ]);
  const columns = columnsFor(model.fields, cohort);
  const figures: TrainingFigures = {
    kind: 'training',
    ...figuresOfModel(model, name),
    file,
    dataHash,
    settings,
    data,
    warnings,
    cohort: describeCohort(cohort),
    ...assessment,
    effects: describeEffects(createScorer(model), model.fields, columns, heldOut.risk),
  };
  const fingerprints = takeFingerprints({ columns, groups: cohort.groups });
  await Promise.all([
    work.store.write(keys.runReport(work.runId), renderReport(figures)),
    work.store.write(keys.runFigures(work.runId), toJson(figures)),
    work.store.create(keys.fingerprints(name, model.version), toBytes(fingerprints)),
  ]);
}
