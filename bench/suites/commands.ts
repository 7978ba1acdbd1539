import { cohortRows } from '../../shared/core/cohort.ts';
import { range } from '../../shared/core/numbers.ts';
import { argumentsOf, cohortCsv, realSources } from '../data/cohorts.ts';
import { writeScratch } from '../data/held-out.ts';
import { strokeModel } from '../data/stroke-model.ts';
import { repeated, strokecast } from '../harness/command.ts';
import { duration, figure, type Row, section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import type { Suite } from '../harness/suite.ts';

const EXPLAINED_PATIENTS = 100;

export const commands: Suite = async (options) => {
  const { summary, source, split, patients } = await strokeModel(options);
  const model = ['--model', summary.paths.model];
  const heldOut = (rows: number): string =>
    writeScratch('patients.csv', cohortCsv(cohortRows(split.test, range(rows))));
  const inspected = [source, ...(options.quick ? [] : realSources('infarction-wide', 'stroke-43k'))];
  const explained = options.quick ? 2 : EXPLAINED_PATIENTS;
  const cases: [command: string, input: string, args: string[]][] = [
    ['--help', '', []],
    ...inspected.map((table): [string, string, string[]] => ['inspect', table.name, argumentsOf(table)]),
    ['predict', '1 patient', [heldOut(1), ...model]],
    ['predict --explain', '1 patient', [heldOut(1), ...model]],
    ['predict --explain', `${explained} patients`, [heldOut(explained), ...model]],
    ['validate', `${patients.length} patients`, [heldOut(patients.length), ...model]],
    ['compare', source.name, argumentsOf(source)],
  ];
  const rows: Row[] = [];
  for (const [command, input, args] of cases) {
    progress(`${command} ${input}`);
    const row = { Command: `\`${command}\``, Input: input };
    try {
      const run = await repeated(() => strokecast([...command.split(' '), ...args]), options.quick ? 1 : 9, 2);
      rows.push({ ...row, Median: duration(run.seconds), 'Peak memory': figure(run.megabytes, ' MB') });
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
      rows.push({ ...row, Median: '**failed**' });
    }
  }
  return section('Other commands', `From start to exit, with default options and the model of ${source.name}.`, rows);
};
