import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Column, type Dataset, plainDataset } from '../../shared/core/dataset.ts';
import type { Matrix } from '../../shared/core/matrix.ts';
import { range } from '../../shared/core/numbers.ts';

/** What every contestant of a race starts from. */
export interface Arrays {
  train: Dataset;
  test: Matrix;
  testOutcome: Uint8Array;
}

interface Layout {
  width: number;
  realRows: number;
  columns: (Omit<Column, 'steps'> & { steps?: number[] })[];
}

export function writeArrays(folder: string, { train, test, testOutcome }: Arrays): void {
  const columns = train.columns.map((column) => ({ ...column, steps: column.steps && [...column.steps] }));
  const layout: Layout = { width: test.width, realRows: train.groups.length, columns };
  const files = {
    'layout.json': JSON.stringify(layout),
    x: train.x.values,
    y: train.outcome,
    test_x: test.values,
    test_y: testOutcome,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

export function readFloats(file: string): Float32Array {
  return new Float32Array(new Uint8Array(readFileSync(file)).buffer);
}

export function readArrays(folder: string): Arrays {
  const { width, realRows, columns }: Layout = JSON.parse(readFileSync(join(folder, 'layout.json'), 'utf8'));
  const [x, test] = ['x', 'test_x']
    .map((name) => readFloats(join(folder, name)))
    .map((values) => ({ rows: values.length / width, width, values }));
  const [outcome, testOutcome] = ['y', 'test_y'].map((name) => new Uint8Array(readFileSync(join(folder, name))));
  const train = {
    ...plainDataset(x, outcome),
    groups: range(realRows),
    columns: columns.map((column) => ({ ...column, steps: column.steps && Float32Array.from(column.steps) })),
  };
  return { train, test, testOutcome };
}
