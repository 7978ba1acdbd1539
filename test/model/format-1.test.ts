import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromBytes } from '../../shared/core/bytes.ts';
import { logit, sigmoid } from '../../shared/core/numbers.ts';
import { decodeModel, encodeModel, sealModel } from '../../shared/model/file.ts';
import { recalibrated } from '../../shared/model/recalibration.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { largestGap } from '../support/tables.ts';

const FILE = 'test/fixtures/stores/0.1.0/store/models/default/versions/c7d5ef3f04d2/model.strokecast';
const model = decodeModel(readFileSync(FILE), FILE);
const columns = model.fields.map(({ seen = [0, 1] }, field) => [...seen, field % 2 ? Number.NaN : seen[1]]);

test('a model of format 1 has no intervals, and no flag that hangs on a gap', () => {
  expect(createScorer(model).assess(columns)).toMatchObject({ low: null, high: null, flagHangsOn: [[], [], []] });
});

test('recalibrated, it still reads cells as format 1, in a file that release 0.1.0 would refuse', () => {
  const bytes = encodeModel(sealModel(recalibrated(model, { intercept: 1, slope: 0.8 }, 0.2), model.metrics));
  const opened = decodeModel(bytes, 'model');
  expect([fromBytes(bytes).format, opened.format, opened.parent]).toEqual([2, 1, model.version]);
  const expected = createScorer(model)
    .risks(columns)
    .map((risk) => sigmoid(1 + 0.8 * logit(risk)));
  expect(largestGap(createScorer(opened).risks(columns), expected)).toBeLessThan(1e-12);
});
