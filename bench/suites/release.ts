import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { type Cohort, cohortRows } from '../../shared/core/cohort.ts';
import { range } from '../../shared/core/numbers.ts';
import { decodeModel } from '../../shared/model/file.ts';
import { argumentsOf, cohortCsv, loadCohort, patientsOf, realSources, type Source } from '../data/cohorts.ts';
import { generatedSource } from '../data/generated.ts';
import { writeScratch } from '../data/held-out.ts';
import { strokeSource } from '../data/tables.ts';
import { COMMAND, strokecast, type Trained, train } from '../harness/command.ts';
import { startPython } from '../harness/environments.ts';
import { firstRelease } from '../harness/first-release.ts';
import { atLeast, duration, figure, type Row, section } from '../harness/markdown.ts';
import { median, progress } from '../harness/processes.ts';
import type { Options, Suite } from '../harness/suite.ts';
import { layoutOf } from './peer-risks.ts';
import { underLoad } from './serve.ts';

const TURNS = 3;
const BUDGET_SECONDS = 20;

/** A release's command, and the model that it made of one table. */
type Side = Trained & { command: string };

/** Each side's median seconds. They take turns, so that drift in the machine hits both alike. */
async function inTurns<Item>(sides: Item[], time: (side: Item) => Promise<number>): Promise<number[]> {
  const times = sides.map((): number[] => []);
  const deadline = performance.now() + 1000 * BUDGET_SECONDS;
  for (let turn = 0; turn < TURNS && performance.now() < deadline; turn++) {
    for (const [at, side] of sides.entries()) times[at].push(await time(side));
  }
  return times.map(median);
}

function row(work: string, [now, other]: number[], least: number, peer = '0.1.0'): Row {
  const ratio = other / now;
  return {
    Work: work,
    Ours: duration(now),
    Peer: peer,
    'Its time': duration(other),
    'Our speed': figure(ratio, '×'),
    ...atLeast(ratio, least, '×'),
  };
}

async function trainBoth(source: Source, least: number): Promise<{ row: Row; sides: Side[] }> {
  progress(`both releases, ${source.name}`);
  const sides = new Map<string, Side>();
  const seconds = await inTurns([COMMAND, firstRelease()], async (command) => {
    const trained = await train(argumentsOf(source), availableParallelism(), command);
    sides.set(command, { ...trained, command });
    return trained.seconds;
  });
  return { row: row(`\`train\`, ${source.name}`, seconds, least), sides: [...sides.values()] };
}

/** The seconds that one more patient adds to `predict`, so that its start does not count. */
async function perPatient({ command, summary }: Side, cohort: Cohort, count: number, flags: string[]): Promise<number> {
  const seconds: number[] = [];
  for (const rows of [1, count + 1]) {
    const patients = cohortRows(
      cohort,
      range(rows).map((row) => (row * 7) % cohort.outcome.length),
    );
    const args = ['predict', writeScratch('patients.csv', cohortCsv(patients)), '--model', summary.paths.model];
    seconds.push((await strokecast([...args, ...flags], [0, 2], command)).seconds);
  }
  return (seconds[1] - seconds[0]) / count;
}

async function shapSeconds({ summary }: Side, cohort: Cohort): Promise<number> {
  const { ensemble, background } = decodeModel(readFileSync(summary.paths.model), 'The model');
  const members = ensemble.members.map(({ fitted }) => {
    if (fitted.kind !== 'trees') return { kind: fitted.kind };
    const trees = fitted.roots.length;
    return { kind: fitted.kind, trees, depth: Math.ceil(Math.log2(fitted.features.length / trees + 1)) - 1 };
  });
  const job = {
    ...layoutOf(cohort),
    train: writeScratch('train.csv', cohortCsv(cohort)),
    members,
    references: background.rows,
    patients: 20,
  };
  return Number(await startPython('peers', 'shap_time.py', job).nextLine());
}

async function explanationRows(source: Source, sides: Side[], least: number, { quick }: Options): Promise<Row[]> {
  const cohort = await loadCohort(source);
  const count = Math.ceil((quick ? 200 : 4000) / cohort.fields.length);
  const seconds = await inTurns(sides, (side) => perPatient(side, cohort, count, ['--explain']));
  const work = `One explanation, ${cohort.fields.length} fields`;
  return [row(work, seconds, least), row(work, [seconds[0], await shapSeconds(sides[0], cohort)], 10, 'shap')];
}

async function scoringRows(source: Source, sides: Side[], { quick }: Options): Promise<Row[]> {
  const cohort = await loadCohort(source);
  const predicted = await inTurns(sides, (side) => perPatient(side, cohort, quick ? 5000 : 200_000, []));
  const served = await inTurns(sides, async ({ command, store }) => {
    const { loads } = await underLoad(command, store, patientsOf(cohort).slice(0, 3000), quick ? 0.5 : 3, [0]);
    return 1 / loads[0].perSecond;
  });
  return [row('`predict`, one row', predicted, 1), row('`serve`, one request', served, 1)];
}

export const release: Suite = async (options) => {
  const narrow = strokeSource(options);
  const stroke = await trainBoth(narrow, 0.8);
  const rows = [stroke.row];
  const explained = await explanationRows(narrow, stroke.sides, 15, options);
  if (!options.quick) {
    // Speed is measured on the whole table, its leaking columns included.
    const [wide = generatedSource(1500, 100)] = realSources('infarction-wide').map((source) => ({
      ...source,
      ignore: [],
    }));
    const infarction = await trainBoth(wide, 1.5);
    rows.push(infarction.row);
    for (const source of [generatedSource(5000, 100), generatedSource(50_000, 20)])
      rows.push((await trainBoth(source, 1.5)).row);
    explained.push(...(await explanationRows(wide, infarction.sides, 8, options)));
  }
  const method = `Whole commands with default settings, on all cores; each release scores with its own model. shap
    explains a scikit-learn blend with the same kinds of member, trees and references, by its default method.`;
  return section('Beside release 0.1.0 and shap', method, [
    ...rows,
    ...explained,
    ...(await scoringRows(narrow, stroke.sides, options)),
  ]);
};
