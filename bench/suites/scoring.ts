import { createReadStream, readFileSync } from 'node:fs';
import { auc } from '../../shared/core/metrics.ts';
import { decodeModel } from '../../shared/model/file.ts';
import { writeScratch } from '../data/held-out.ts';
import { strokeModel } from '../data/stroke-model.ts';
import { prepared } from '../data/tables.ts';
import { modelMegabytes, type Ran, strokecast } from '../harness/command.ts';
import { atLeast, atMost, measured, section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { OURS, race, raceRows } from '../harness/race.ts';
import type { Suite } from '../harness/suite.ts';
import { measureLambdaStart } from '../lambda-start.ts';
import { counterpart } from './learners.ts';

/** Ten times the rows may take this much more memory, since a longer run lets the collector's heap settle higher. */
const MAX_MEMORY_GROWTH = 1.25;

export const prediction: Suite = async (options) => {
  const { summary, source, split, patients } = await strokeModel(options);
  const { model } = summary.paths;
  const { members } = decodeModel(readFileSync(model), model).ensemble;
  const fits = members.map(({ name, fitted }) => {
    const fit = counterpart(name);
    return fitted.kind === 'trees' ? { ...fit, settings: { ...fit.settings, trees: fitted.roots.length } } : fit;
  });
  const files = { model, patients: writeScratch('patients.json', JSON.stringify(patients)) };
  const entries = [OURS, 'scikit-learn'].map((library) => ({
    library,
    task: 'predict-one',
    settings: { ...files, fits },
  }));
  const results = await race(entries, prepared(split), options);
  const judging = {
    target: 50,
    quality: 'Held-out AUC',
    qualityOf: (risks: Float32Array) => auc(split.test.outcome, risks),
  };
  const method = `Ours reads, checks, imputes and scores a patient's record. A \`StackingClassifier\` gets a prepared
    row. It has the members that our model kept (${members.map(({ name }) => name).join(', ')}), with as many trees.`;
  return section('One prediction, in process', method, raceRows({ Table: source.name }, results, judging));
};

export const lambda: Suite = async (options) => {
  const trained = await strokeModel(options);
  const start = await measureLambdaStart(trained.store, trained.patients[0], options.quick ? 1 : undefined);
  const method = `The inference bundle in a new Node process, which reads the model of ${trained.source.name} from a
    stand-in for S3 on loopback. Medians, from start to exit.`;
  return section('Inference Lambda', method, [
    measured('Bundle', start.bundleBytes / 1e6, ' MB', atMost, 1),
    measured('Model', modelMegabytes(trained), ' MB', atMost, 2),
    measured('Bare Node start', start.bareMs, ' ms'),
    measured('Import and first prediction', start.firstPredictionMs, ' ms'),
    measured('Against a bare start', start.ratio, '×', atMost, 4),
  ]);
};

async function countLines(file: string): Promise<number> {
  let lines = 0;
  for await (const chunk of createReadStream(file, 'latin1')) lines += chunk.split('\n').length - 1;
  return lines;
}

async function predictSample(rows: number, model: string): Promise<Ran> {
  progress(`predict, ${rows} rows`);
  const sample = await strokecast(['sample', '--rows', String(rows), '--seed', '2']);
  // The sample's one patient of a rare gender may be refused, and still gets a line.
  const ran = await strokecast(['predict', sample.output, '--model', model], [0, 2]);
  if ((await countLines(ran.output)) !== rows + 1) throw new Error('predict did not write one line for each patient.');
  return ran;
}

export const predictMillion: Suite = async (options) => {
  const { summary, source } = await strokeModel(options);
  const rows = options.quick ? 10_000 : 1_000_000;
  const [tenth, whole] = [
    await predictSample(rows / 10, summary.paths.model),
    await predictSample(rows, summary.paths.model),
  ];
  const method = `The whole command, with the model of ${source.name}, from ${rows.toLocaleString('en')} synthetic
    patients to a file.`;
  return section('`predict` on a million rows', method, [
    measured('Rows a second', rows / whole.seconds, '', atLeast, 20_000),
    measured('Peak memory', whole.megabytes, ' MB'),
    measured(
      'Against the memory for a tenth of the rows',
      whole.megabytes / tenth.megabytes,
      '×',
      atMost,
      MAX_MEMORY_GROWTH,
    ),
  ]);
};
