import { availableParallelism } from 'node:os';
import { argumentsOf, cohortCsv, loadCohort, type Source, sourceOf, sourcesIn } from '../data/cohorts.ts';
import { writeScratch } from '../data/held-out.ts';
import { strokecast, train } from '../harness/command.ts';
import { runR, startPython } from '../harness/environments.ts';
import { atMost, measured, section } from '../harness/markdown.ts';
import { median, progress, scratchFolder } from '../harness/processes.ts';
import { type Suite, wanted } from '../harness/suite.ts';
import { heldOutMethod, heldOutRows } from './held-out-scores.ts';
import { layoutOf, SURVIVAL_PEERS } from './peer-risks.ts';

export const survival: Suite = async (options) => {
  const folder = scratchFolder();
  await runR('data/survival.R', folder);
  const method = `The cohorts of R's \`survival\` package. Figures are at the horizon, weighted for censoring. The peers
    are scikit-survival's Cox model and its forest of 300 trees with 15 patients a leaf, one for each cause.
    ${heldOutMethod(options)}`;
  return section(
    'Held-out AUC at a horizon',
    method,
    await heldOutRows(wanted(sourcesIn(folder), options), SURVIVAL_PEERS, options),
  );
};

export const survivalTime: Suite = async (options) => {
  const rows = options.quick ? 600 : 4000;
  const { output: file } = await strokecast(['sample', '--rows', String(rows), '--deaths']);
  const reading = { target: 'stroke', time: 'years', horizon: 10, competing: ['died'] };
  const cohort = await loadCohort({ name: 'sample', file, ...reading, ignore: [], keep: [] });
  const [followed, plain] = [cohort, { ...cohort, followUp: undefined }].map(
    (table): Source => sourceOf(writeScratch('sample.csv', cohortCsv(table)), table),
  );
  const times: number[][] = [[], []];
  for (let turn = 0; turn < (options.quick ? 1 : 3); turn++) {
    progress(`follow-up, turn ${turn + 1}`);
    for (const [side, source] of [followed, plain].entries()) {
      times[side].push((await train(argumentsOf(source), availableParallelism())).seconds);
    }
  }
  const [ours, yesOrNo] = times.map(median);
  const forest = Number(
    await startPython('peers', 'forest_time.py', { ...layoutOf(cohort), train: followed.file }).nextLine(),
  );
  return section(
    'Training with follow-up',
    `${rows} synthetic patients with competing deaths. Ours is the whole command.`,
    [
      measured('`train --time`', ours, ' s'),
      measured('Against the same table as yes or no', ours / yesOrNo, '×', atMost, 1.3),
      measured("One fit of scikit-survival's 300-tree forest, on one thread", forest, ' s'),
      measured('Against that fit', ours / forest, '×', atMost, 0.5),
    ],
  );
};
