import type { Cohort } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { auc, type Confusion, confusion, rates } from '../core/metrics.ts';
import { sum } from '../core/numbers.ts';
import { unweighted } from '../core/target.ts';
import type { Point } from '../evaluate/intervals.ts';
import { rocLine } from '../evaluate/performance.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import { grouped } from '../text/figures.ts';
import { knownTable } from './papers/known-tables.ts';
import type { Protocol } from './papers/protocols.ts';
import { STUDIES } from './papers/registry.ts';
import type { PublishedFigures, TableName } from './papers/study.ts';
import type { FoldAnswers } from './reproduce-fold.ts';
import type { Runner } from './tasks.ts';

/** The papers' methods are not made for large tables: full trees, true neighbours, and a forest for every mask. */
export const MAX_ROWS = 50_000;
const MAX_CELLS = 1_000_000;

export interface StudyTable {
  file: string;
  cohort: Cohort;
  data: DataSummary;
  warnings: Notice[];
}

export interface Figures {
  accuracy: number;
  precision: number;
  recall: number;
  f1: number;
  /** `null` only for a paper that gives none. */
  auc: number | null;
}

/** One method under one protocol, with the folds' test rows pooled. */
export interface Result extends Figures {
  auc: number;
  confusion: Confusion;
  roc: Point[];
  /** One per fold, for a method that selects columns. */
  selections?: { selected: string[]; convergence: number[] }[];
}

export interface ReproducedRow {
  file: string;
  method: string;
  published: Figures | null;
  reproduced: Result;
  asDescribed?: Result;
  leakFree: Result;
  /** For all folds of the reproduced protocol, on one thread. */
  seconds: number;
}

export interface ReproducedFile extends Omit<StudyTable, 'cohort'> {
  /** Which of the paper's tables the file holds, if any. */
  table: TableName | null;
}

export interface Reproduction {
  study: string;
  seed: number;
  files: ReproducedFile[];
  rows: ReproducedRow[];
}

export interface ReproduceRequest {
  study: string;
  methods: string[];
  tables: StudyTable[];
  seed: number;
}

function checkSize({ file, cohort: { outcome, fields } }: StudyTable): void {
  if (outcome.length <= MAX_ROWS && outcome.length * fields.length <= MAX_CELLS) return;
  throw new InputError(
    `${file} has ${grouped(outcome.length)} rows of ${fields.length} predictors, and a reproduction takes at most ${grouped(MAX_ROWS)} rows and ${grouped(MAX_CELLS)} values. Use a sample of it, or "strokecast compare".`,
  );
}

function figuresOf([accuracy, precision, recall, f1, area]: PublishedFigures): Figures {
  return { accuracy, precision, recall, f1, auc: area ?? null };
}

function resultOf(folds: FoldAnswers[], method: number, { fields }: Cohort): Result {
  const outcome = Uint8Array.from(folds.flatMap((fold) => [...fold.outcome]));
  const answers = folds.map((fold) => fold.answers[method]);
  const scores = Float64Array.from(answers.flatMap((answer) => [...answer.scores]));
  const counts = confusion(
    outcome,
    scores.map((logOdds) => Number(logOdds > 0)),
  );
  const { accuracy, precision, recall, f1 } = rates(counts);
  const selections = answers.flatMap(({ selection }) =>
    selection
      ? [{ selected: selection.columns.map((column) => fields[column].name), convergence: selection.convergence }]
      : [],
  );
  return {
    accuracy,
    precision,
    recall,
    f1,
    auc: auc(outcome, scores),
    confusion: counts,
    roc: rocLine({ ...unweighted(outcome), risk: scores }),
    ...(selections.length > 0 && { selections }),
  };
}

/** Runs a paper's methods on each table, under each of its protocols. */
export async function reproduce(
  { study, methods, tables, seed }: ReproduceRequest,
  run: Runner,
): Promise<Reproduction> {
  const paper = STUDIES[study];
  for (const table of tables) checkSize(table);
  const files = tables.map(({ file, cohort, data, warnings }): ReproducedFile => {
    const table = knownTable(cohort);
    return { file, table: table && paper.methods[paper.own].published[table] ? table : null, data, warnings };
  });
  const foldsOf = (protocol: Protocol, cohort: Cohort): Promise<FoldAnswers[]> =>
    Promise.all(
      Array.from({ length: protocol.testedFolds }, (_, fold) =>
        run({ task: 'reproduceFold', input: { study, methods, protocol, cohort, seed, fold } }),
      ),
    );
  const rowsOf = async ({ cohort }: StudyTable, { file, table }: ReproducedFile): Promise<ReproducedRow[]> => {
    const runs = await Promise.all(paper.protocols.map((protocol) => foldsOf(protocol, cohort)));
    const leaky = runs[paper.protocols.findIndex(({ name }) => name === 'reproduced')];
    return methods.map((method, place) => {
      const published = table && paper.methods[method].published[table];
      const results = paper.protocols.map(({ name }, protocol) => [name, resultOf(runs[protocol], place, cohort)]);
      return {
        file,
        method,
        published: published ? figuresOf(published) : null,
        ...Object.fromEntries(results),
        seconds: Number(sum(leaky.map(({ answers }) => answers[place].seconds)).toFixed(3)),
      };
    });
  };
  const rows = await Promise.all(tables.map((table, place) => rowsOf(table, files[place])));
  return { study, seed, files, rows: rows.flat() };
}
