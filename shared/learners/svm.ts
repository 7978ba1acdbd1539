import { cellMeans, patientCells } from '../core/cells.ts';
import { byOutcome, type DatasetView, narrowView, onePerPatient } from '../core/dataset.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { range, standardDeviation } from '../core/numbers.ts';
import { type Random, sampleRows } from '../core/random.ts';
import { distanceColumns, distanceWeights } from '../kernels/distances.ts';
import { kernels, padded, put, view as window, withScratch } from '../kernels/kernels.ts';
import type { Learner } from './learner.ts';
import { inverseRoot } from './linear/inverse-root.ts';
import { signsOf, solveLinear } from './linear/solver.ts';
import type { Kernel } from './scoring/kernel.ts';

export interface SvmSettings {
  /** C in libsvm. */
  cost: number;
  /** The kernel's gamma, as a multiple of scikit-learn's `scale`. */
  sharpness: number;
  /** The most centres that stand in for support vectors. */
  centres: number;
  /** Beyond this many rows, a sample is fitted. */
  maxRows: number;
}

const PATIENTS_PER_CENTRE = 24;
const ROWS_TO_SET_GAMMA = 256;
// Keeps the centres' kernel matrix invertible in single precision.
const JITTER = 1e-4;

/** Averages of similar real patients with the same outcome, so that the model holds no patient's row. */
function chooseCentres({ data, rows, features }: DatasetView, most: number, random: Random): Matrix {
  const classes = byOutcome(onePerPatient(rows, data.groups), data.outcome).sort((a, b) => a.length - b.length);
  const cellsOf = (patients: Int32Array, count: number): Int32Array[] =>
    patientCells(data.x, sampleRows(patients, count * PATIENTS_PER_CENTRE, random), features, count);
  const rarer = cellsOf(classes[0], most >> 1);
  return cellMeans(data.x, [...rarer, ...cellsOf(classes[1], most - rarer.length)], features);
}

/** Each row's kernel value with each centre, in kernel memory, one column per centre. */
function kernelColumns(x: Matrix, centres: Matrix, gamma: number): number {
  const [count, length] = [padded(centres.rows), padded(x.rows)];
  const out = kernels.allocate(count * length * 4);
  kernels.multiply(put(distanceWeights(centres, -gamma)), count, put(distanceColumns(x)), x.width + 2, length, out);
  kernels.exponentiate(out, count * length);
  return out;
}

/** Nyström's map: features whose inner products approximate the kernel, and the matrix that made them. */
function mapFeatures(x: Matrix, centres: Matrix, gamma: number): { columns: Float32Array; whitening: Float64Array } {
  const [count, length] = [centres.rows, padded(x.rows)];
  return withScratch(() => {
    const among = window(Float32Array, kernelColumns(centres, centres, gamma), count * padded(count));
    const gram = new Float64Array(count * count);
    for (let row = 0; row < count; row++) {
      gram.set(among.subarray(row * padded(count), row * padded(count) + count), row * count);
      gram[row * count + row] += JITTER * count ** 0.5;
    }
    const whitening = inverseRoot(gram, count);
    const weights = new Float32Array(padded(count) * count);
    weights.set(whitening);
    const out = kernels.allocate((padded(count) + 1) * length * 4);
    kernels.multiply(put(weights), padded(count), kernelColumns(x, centres, gamma), count, length, out);
    // The last column is the intercept's.
    const columns = window(Float32Array, out, (count + 1) * length).slice();
    return { columns: columns.fill(1, count * length), whitening };
  });
}

/** An RBF support vector machine with the squared hinge loss, solved in the span of its centres. */
export const svm: Learner<SvmSettings> = {
  label: 'RBF support vector machine',
  learnsFrom: 'oversampled',
  defaults: { cost: 0.3, sharpness: 0.25, centres: 64, maxRows: 20_000 },
  fit(whole, settings, random): Kernel {
    const view = narrowView(whole, sampleRows(range(whole.rows.length), settings.maxRows, random));
    const x = matrixRows(view.data.x, view.rows, view.features);
    const spread = standardDeviation(matrixRows(x, sampleRows(range(x.rows), ROWS_TO_SET_GAMMA, random)).values);
    const gamma = settings.sharpness / (x.width * (spread ** 2 || 1));
    const centres = chooseCentres(view, settings.centres, random);
    const count = centres.rows;
    const { columns, whitening } = mapFeatures(x, centres, gamma);
    const penalties = new Float64Array(count + 1).fill(1 / settings.cost, 0, count);
    const solution = solveLinear({ loss: 'squared-hinge', columns, signs: signsOf(view), penalties });
    const weights = new Float64Array(count);
    // Twice the margin is about the log-odds.
    for (let row = 0; row < count; row++) {
      for (let centre = 0; centre <= row; centre++)
        weights[centre] += 2 * solution[row] * whitening[row * count + centre];
    }
    return { kind: 'kernel', intercept: 2 * solution[count], features: view.features, centres, weights, gamma };
  },
};
