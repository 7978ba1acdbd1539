import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import Papa from 'papaparse';
import * as z from 'zod';
import { fileSource } from '../../cli/inputs.ts';
import { type Cohort, cohortRows, ENDING } from '../../shared/core/cohort.ts';
import { createRandom } from '../../shared/core/random.ts';
import { assignFolds, splitFold } from '../../shared/splits/folds.ts';
import { readCohort } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { ROOT } from '../harness/processes.ts';
import { type Options, SPLITS, wanted } from '../harness/suite.ts';

/** The outcome's name in the files that the benchmark writes. */
export const OUTCOME = 'bench_outcome';
export const TIME = 'bench_time';

const manifest = z.array(
  z.strictObject({
    file: z.string(),
    target: z.string(),
    positive: z.coerce.string().optional(),
    time: z.string().optional(),
    horizon: z.number().optional(),
    competing: z.array(z.coerce.string()).optional(),
    ignore: z.array(z.string()).default([]),
    keep: z.array(z.string()).default([]),
  }),
);

/** A table on disk, and how to read it. */
export type Source = z.output<typeof manifest>[number] & { name: string };

export function sourcesIn(folder: string, listing = join(folder, 'cohorts.json')): Source[] {
  return manifest
    .parse(JSON.parse(readFileSync(listing, 'utf8')))
    .map((entry) => ({ ...entry, file: resolve(folder, entry.file), name: basename(entry.file, '.csv') }));
}

/** The cohorts of STROKECAST_DATA, or the named ones among them. None where it is unset. */
export function realSources(...names: string[]): Source[] {
  const folder = process.env.STROKECAST_DATA;
  const all = folder ? sourcesIn(folder, join(ROOT, 'bench/data/cohorts.json')) : [];
  return names.length === 0 ? all : names.flatMap((name) => all.filter((source) => source.name === name));
}

/** The real cohorts and those of `--cohorts`, as far as `--tables` asks for them. */
export function chosenSources(options: Options): Source[] {
  return wanted([...realSources(), ...(options.cohorts ? sourcesIn(options.cohorts) : [])], options);
}

export function argumentsOf({ file, ...settings }: Omit<Source, 'name'> & { name?: string }): string[] {
  const options = Object.entries({ ...settings, name: undefined }).map(([option, value]) => [
    `--${option}`,
    String(value ?? ''),
  ]);
  return [file, ...options.filter(([, value]) => value).flat()];
}

export async function loadCohort({ file, name: _name, ...settings }: Source): Promise<Cohort> {
  return (await readCohort(await fileSource(file), readingSettings.parse(settings))).cohort;
}

export type Split = Record<'train' | 'test', Cohort>;

/** Stratified, with one patient's rows and copied rows on the same side. */
export function splitCohort(cohort: Cohort, split = 0): Split {
  const folds = assignFolds(cohort.outcome, cohort.groups, SPLITS, createRandom(1, 'bench'));
  const { train, test } = splitFold(folds, split);
  return { train: cohortRows(cohort, train), test: cohortRows(cohort, test) };
}

type Cell = string | number | null;

function cellsOf({ fields, columns }: Cohort, row: number): Cell[] {
  return fields.map((field, index) => {
    const value = columns[index][row];
    if (Number.isNaN(value)) return null;
    return field.kind === 'number' ? value : field.levels[value];
  });
}

export function patientsOf(cohort: Cohort): Record<string, Cell>[] {
  return Array.from(cohort.outcome, (_, row) =>
    Object.fromEntries(cellsOf(cohort, row).map((cell, index) => [cohort.fields[index].name, cell])),
  );
}

/** The predictors and the outcome, or how and when follow-up ended. `groupColumn` says which rows belong together. */
export function cohortCsv(cohort: Cohort, groupColumn?: string): string {
  const { outcome, followUp, groups } = cohort;
  const further: Record<string, ArrayLike<Cell>> = {
    [OUTCOME]: followUp?.ending ?? outcome,
    ...(followUp && { [TIME]: followUp.time }),
    ...(groupColumn && { [groupColumn]: Array.from(groups, (group) => `p${group}`) }),
  };
  const fields = [...cohort.fields.map(({ name }) => name), ...Object.keys(further)];
  const data = Array.from(outcome, (_, row) => [
    ...cellsOf(cohort, row),
    ...Object.values(further).map((cells) => cells[row]),
  ]);
  return Papa.unparse({ fields, data }, { newline: '\n' });
}

/** How to read a file that `cohortCsv` wrote. */
export function sourceOf(file: string, { followUp }: Cohort, keep: string[] = []): Source {
  const competing = followUp?.ending.includes(ENDING.competing) ? [String(ENDING.competing)] : [];
  const followed = followUp && { time: TIME, horizon: followUp.horizon, positive: String(ENDING.event), competing };
  return { name: basename(file, '.csv'), file, target: OUTCOME, ignore: [], keep, ...followed };
}
