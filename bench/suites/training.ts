import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { argumentsOf, realSources, type Source } from '../data/cohorts.ts';
import { generatedSource } from '../data/generated.ts';
import { oversampledCodes, shapeOf, strokeSource } from '../data/tables.ts';
import { modelMegabytes, repeated, type Trained, train } from '../harness/command.ts';
import { atMost, duration, figure, fixed, measured, type Row, section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { race } from '../harness/race.ts';
import { type Options, type Suite, wanted } from '../harness/suite.ts';

const MAX_MODEL_MEGABYTES = 20;
const MAX_GROWTH = 13;

/** The median of up to five runs; a slow table gets fewer. */
function timeTraining(source: Source, threads: number, { quick }: Options, budgetSeconds = 6): Promise<Trained> {
  progress(`train, ${source.name}, ${threads === 1 ? '1 thread' : `${threads} threads`}`);
  return repeated(() => train(argumentsOf(source), threads), quick ? 1 : 5, budgetSeconds);
}

function cells(trained: Trained): Row {
  return {
    Median: duration(trained.seconds),
    'Peak memory': figure(trained.megabytes, ' MB'),
    'Nested AUC': fixed(trained.summary.metrics.auc.value),
    Model: figure(modelMegabytes(trained), ' MB'),
  };
}

function longestTasks({ longestTasks }: Trained): [stage: string, seconds: number][] {
  const tasks = Object.entries(longestTasks);
  if (tasks.length === 0) throw new Error('harness/probe.ts saw no task go to the worker pool.');
  return tasks;
}

function largestModel(runs: Trained[]): Row {
  return measured('Largest model', Math.max(...runs.map(modelMegabytes)), ' MB', atMost, MAX_MODEL_MEGABYTES);
}

export const training: Suite = async (options) => {
  const stroke = strokeSource(options);
  const arrays = await oversampledCodes(stroke);
  const settings = { learner: 'forest', settings: FULL_FOREST };
  const [unit] = await race([{ library: 'scikit-learn', task: 'fit', settings }], arrays, options);
  const rows: Row[] = [];
  const runs: Trained[] = [];
  for (const source of wanted([stroke, ...realSources('infarction-wide', 'stroke-43k')], options)) {
    // Speed is measured on the whole table, its leaking columns included.
    const whole = { ...source, ignore: [] };
    const [one, two] = [await timeTraining(whole, 1, options), await timeTraining(whole, 2, options)];
    const [fits, gain] = [one.seconds / unit.seconds, one.seconds / two.seconds];
    runs.push(one);
    rows.push(
      {
        Table: source.name,
        Threads: '1',
        ...cells(one),
        Ratio: figure(fits, ' fits'),
        ...atMost(fits, source === stroke ? 12 : 100, ' fits'),
      },
      {
        Threads: '2',
        ...cells(two),
        Ratio: `${figure(two.seconds / unit.seconds, ' fits')}; ${figure(gain, '×')} one thread`,
      },
    );
  }
  const method = `The whole command, from start to exit, nested evaluation and report included. One fit is a
    single-thread scikit-learn forest of ${FULL_FOREST.trees} trees on ${stroke.name}, oversampled (${shapeOf(arrays)}):
    ${duration(unit.seconds)}.`;
  return section('Default `train`', method, rows, [largestModel(runs)]);
};

export const growth: Suite = async (options) => {
  // `tenth` is the place of the shape that is a tenth as large.
  const rows = options.quick ? 300 : 5000;
  const shapes = [
    { rows, width: 20 },
    { rows: 10 * rows, width: 20, tenth: 0 },
    { rows: 100 * rows, width: 20, tenth: 1 },
    { rows, width: 200, tenth: 0 },
  ].slice(0, options.quick ? 2 : undefined);
  const runs: Trained[] = [];
  const [totals, stages]: Row[][] = [[], []];
  for (const shape of shapes) {
    const source = generatedSource(shape.rows, shape.width);
    const trained = await timeTraining(source, 1, options, 3);
    const ratio = shape.tenth === undefined ? undefined : trained.seconds / runs[shape.tenth].seconds;
    runs.push(trained);
    totals.push({
      Table: source.name,
      ...cells(trained),
      ...(ratio && { 'Against a tenth': figure(ratio, '×'), ...atMost(ratio, MAX_GROWTH, '×') }),
    });
    stages.push({
      'Longest task': source.name,
      ...Object.fromEntries(longestTasks(trained).map(([stage, seconds]) => [stage, duration(seconds)])),
    });
  }
  const method = 'Default `train` on one thread, with ten times the rows or ten times the columns.';
  return section('Growth', method, totals, stages, [largestModel(runs)]);
};

export const million: Suite = async (options) => {
  const source = generatedSource(options.quick ? 2000 : 1_000_000, 20);
  const trained = await timeTraining(source, 1, options, 0);
  const method = `Default \`train\` on ${source.name}, once, on one thread. A task is what one Lambda invocation does.
    All stages share one process here, so its peak memory bounds each of theirs.`;
  return section(
    'A million rows',
    method,
    [
      measured('Whole run', trained.seconds, ' s'),
      measured('Nested AUC', trained.summary.metrics.auc.value, ''),
      ...longestTasks(trained).map(([stage, seconds]) => measured(`Longest ${stage} task`, seconds, ' s', atMost, 450)),
      measured('Peak memory', trained.megabytes, ' MB', atMost, 3000),
      largestModel([trained]),
    ],
    ...[trained.summary.warnings.map(({ code, message }) => ({ 'The summary says': message, Code: code }))].filter(
      (rows) => rows.length > 0,
    ),
  );
};
