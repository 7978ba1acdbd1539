import { sum } from '../core/numbers.ts';
import { EXACT_NEIGHBOUR_ROWS } from '../kernels/distances.ts';
import { forest } from '../learners/forest.ts';
import { LEARNERS } from '../learners/registry.ts';
import { svm } from '../learners/svm.ts';
import { MAX_TRAINING_ROWS } from '../method/fold.ts';
import { FORMAT } from '../model/file.ts';
import type { TrainedModel } from '../model/model.ts';
import type { HeldOut } from '../results/held-out.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import { handovers, type Work } from '../run/work.ts';
import { MAX_FITNESS_PATIENTS } from '../select/fitness.ts';
import type { Settings } from '../settings/settings.ts';
import { artifacts, type FoldScores, foldNumbers } from './fold-artifacts.ts';
import { roleOf } from './member-stage.ts';

/** Says where a large table was sampled or its neighbours approximated. */
function samplingNotices({ rows, events }: DataSummary, { members, resampler, selector }: Settings): Notice[] {
  const rarer = Math.min(events, rows - events);
  const count = (limit: number | null): string => Number(limit).toLocaleString('en-US');
  const resampledRows = resampler === 'none' || resampler === 'weights' ? rows : 2 * (rows - rarer);
  const shortcuts = [
    rows > MAX_TRAINING_ROWS &&
      `the members learned from a sample of ${count(MAX_TRAINING_ROWS)} rows, and the risks are corrected for it`,
    resampler === 'smote' &&
      rarer > EXACT_NEIGHBOUR_ROWS &&
      'SMOTE sought neighbours within blocks of similar patients',
    members.includes('svm') &&
      resampledRows > svm.defaults.maxRows &&
      `the SVM learned from ${count(svm.defaults.maxRows)} rows`,
  ].filter(Boolean);
  if (shortcuts.length === 0) return [];
  if (members.includes('forest'))
    shortcuts.push(`each tree of the forest drew at most ${count(forest.defaults.maxDraws)} rows`);
  if (selector !== 'none') shortcuts.push(`columns were selected on at most ${count(MAX_FITNESS_PATIENTS)} patients`);
  return [
    { code: 'sampled', message: `The table is large, so ${shortcuts.join('; ')}. The figures come from every row.` },
  ];
}

/** Joins the folds into `handovers.trained`. */
export async function gatherFolds(work: Work): Promise<void> {
  await work.once(handovers.trained, async () => {
    const [{ settings, data }, cohort, selections, served] = await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(artifacts.selections),
      work.read(artifacts.served),
    ]);
    const folds = await Promise.all(
      foldNumbers(settings)
        .slice(0, -1)
        .map((fold) => work.read(artifacts.scores(fold))),
    );
    const pool = (valuesOf: (fold: FoldScores, number: number) => Float64Array): Float64Array => {
      const pooled = new Float64Array(cohort.outcome.length);
      folds.forEach((fold, number) => {
        const values = valuesOf(fold, number);
        for (let index = 0; index < values.length; index++) pooled[fold.test[index]] = values[index];
      });
      return pooled;
    };
    const verdicts = (of: (fold: FoldScores) => FoldScores['logistic']): HeldOut['logistic'] => ({
      risk: pool((fold) => of(fold).risk),
      flagged: new Uint8Array(pool((fold) => of(fold).risk.map((risk) => +(risk >= of(fold).threshold)))),
    });
    const namesOf = (columns: number[]): string[] => columns.map((column) => cohort.fields[column].name);

    const heldOut: HeldOut = {
      folds: new Uint8Array(pool((fold, number) => fold.risk.map(() => number))),
      ...verdicts((fold) => fold),
      logistic: verdicts((fold) => fold.logistic),
      stack: pool((fold) => fold.stack),
      members: settings.members.map((name, member) => ({
        name,
        label: LEARNERS[name].label,
        ...roleOf(name, settings),
        risk: pool((fold) => fold.members[member]),
        weight: served.weights[member] / (sum(served.weights) || 1),
      })),
      stages: folds[0].stages.map((stage, index) => ({
        ...stage,
        with: pool((fold) => fold.stages[index].with),
        without: pool((fold) => fold.stages[index].without),
      })),
      selections: selections.map(({ columns, ...search }) => ({ selected: namesOf(columns), ...search })),
    };
    const { meaning = null, period = null } = settings.outcome;
    const model: TrainedModel = {
      format: FORMAT,
      outcome: {
        target: data.target,
        positive: data.positive,
        negative: data.negative,
        meaning,
        period,
        ...(data.followUp && {
          followUp: {
            time: data.followUp.time,
            horizon: data.followUp.horizon,
            competing: settings.competing.map(String),
          },
        }),
      },
      identifier: data.identifier,
      fields: served.fields.map((field) => cohort.fields[field]),
      selected: heldOut.selections[settings.folds].selected,
      threshold: served.threshold,
      training: { rows: data.rows, events: data.events },
      background: served.background,
      preparation: served.preparation,
      ensemble: served.ensemble,
    };
    return { model, heldOut, notices: samplingNotices(data, settings) };
  });
}
