import { MIN_PATIENTS_PER_AVERAGE } from '../../core/cells.ts';
import { type Dataset, knownPatients } from '../../core/dataset.ts';
import { type Matrix, matrixRows } from '../../core/matrix.ts';
import { rankOrder } from '../../core/metrics.ts';
import { clamp, mean, range, standardDeviation, sum, take } from '../../core/numbers.ts';
import { createRandom, shuffle } from '../../core/random.ts';
import { type Preparation, valueFeatures } from '../../prepare/preparation.ts';
import { findSources } from '../../prepare/sources.ts';
import { withoutFewApart } from '../fit-crowd.ts';
import { type Blank, type Gaps, varianceOf } from './blank.ts';
import { fitEffects, tryStates } from './fit-effects.ts';
import { fitStates } from './fit-states.ts';

/** Prepared training rows, and what a fitted ensemble makes of them. */
export interface GapInputs {
  preparation: Preparation;
  /** One per encoding, with NaN in the gaps. */
  columns: Float64Array[];
  data: Dataset;
  /** How many patients of the cohort each row stands for. */
  weight: Float64Array;
  /** Held out, at each gap's best guess. */
  risks: Float64Array;
  logOddsOf(x: Matrix): Float64Array;
  seed: number;
}

const MAX_PATIENTS = 4096;
/** Each state is tried on some patients: about this many to be shared among the fields, within limits. */
const PROBES = 600;
const [MIN_PROBES, MAX_PROBES] = [4, 24];
/** A field is guessed from more sources the more it moves the risk: one for each doubling of this variance in log-odds. */
const MIN_VARIANCE = 3e-4;
const MAX_SOURCES = 12;

/** Patients at even steps through the cohort's risks, more of them where a change in log-odds matters more. */
function chooseProbes({ data, risks, columns }: GapInputs, patients: Int32Array): Matrix {
  const count = clamp(Math.round(PROBES / columns.length), MIN_PROBES, MAX_PROBES);
  const ordered = take(patients, rankOrder(take(risks, patients)));
  const stakes = Array.from(ordered, (row) => Math.sqrt(risks[row] * (1 - risks[row])));
  const step = sum(stakes) / count;
  const chosen: number[] = [];
  let passed = 0;
  ordered.forEach((row, place) => {
    passed += stakes[place];
    if (passed >= (chosen.length + 0.5) * step) chosen.push(row);
  });
  return matrixRows(data.x, chosen);
}

/** Standard scores that are about normal, by Tukey's lambda approximation. */
function normalScores(shares: Float64Array): Float64Array {
  let below = 0;
  const scores = shares.map((share) => {
    const middle = below + share / 2;
    below += share;
    return middle ** 0.14 - (1 - middle) ** 0.14;
  });
  const [centre, spread] = [mean(scores, shares), standardDeviation(scores, shares)];
  return scores.map((score) => (score - centre) / (spread || 1));
}

function covarianceOf(
  { values, width }: Matrix,
  sources: Int32Array,
  { cells, positions }: { cells: Int32Array[]; positions: Float64Array },
  weight: Float64Array,
): Pick<Blank, 'sourceMeans' | 'covariance'> {
  const size = sources.length + 1;
  const [point, sums, products] = [new Float64Array(size), new Float64Array(size), new Float64Array(size * size)];
  let total = 1e-9;
  cells.forEach((cell, state) => {
    point[size - 1] = positions[state];
    for (const row of cell) {
      for (let source = 0; source < sources.length; source++) point[source] = values[row * width + sources[source]];
      total += weight[row];
      for (let a = 0; a < size; a++) {
        const weighted = weight[row] * point[a];
        sums[a] += weighted;
        for (let b = a; b < size; b++) products[a * size + b] += weighted * point[b];
      }
    }
  });
  const means = sums.map((value) => value / total);
  const covariance = products.map((product, at) => {
    const [a, b] = [Math.floor(at / size), at % size];
    return a <= b ? product / total - means[a] * means[b] : 0;
  });
  return { sourceMeans: means.slice(0, -1), covariance };
}

/** What the fields' fits share. */
interface Common {
  probes: Matrix;
  /** The features that may be sources. */
  candidates: Int32Array;
  /** The weights for a covariance. */
  crowdWeight: Float64Array;
}

function fitBlank(inputs: GapInputs, field: number, patients: Int32Array, common: Common): Blank {
  const { probes, candidates, crowdWeight } = common;
  const { data, weight, logOddsOf } = inputs;
  const encoding = inputs.preparation.encodings[field];
  const features = Int32Array.from(valueFeatures(encoding));
  const byValue = fitStates(encoding, data.x, patients);
  const triedByValue = tryStates({ features, states: byValue.states }, probes, logOddsOf);
  const order =
    features.length === 1 ? range(triedByValue.length) : rankOrder(triedByValue.map((tried) => mean(tried)));
  const cells = Array.from(order, (state) => byValue.cells[state]);
  const states = matrixRows(byValue.states, order);
  const total = sum(take(weight, patients));
  const shares = Float64Array.from(cells, (cell) => sum(take(weight, cell)) / total);
  const positions = normalScores(shares);
  const effects = fitEffects(
    Array.from(order, (state) => triedByValue[state]),
    shares,
  );
  const doublings = Math.log2(varianceOf({ shares, ...effects }) / MIN_VARIANCE);
  const most = clamp(Math.ceil(doublings), 0, MAX_SOURCES);
  const found = most > 0 ? findSources(data.x, patients, [...features], candidates, most) : [];
  const sources = Int32Array.from(found, ([feature]) => feature);
  const products = positions.map((position, state) => position * states.values[state]);
  const loading = most > 0 && features.length === 1 ? mean(products, shares) : 0;
  const relation = covarianceOf(data.x, sources, { cells, positions }, crowdWeight);
  return { features, states, shares, positions, ...effects, sources, ...relation, loading };
}

function firstMeasured(column: Float64Array, patients: Int32Array): Int32Array {
  const measured: number[] = [];
  for (let at = 0; at < patients.length && measured.length < MAX_PATIENTS; at++) {
    if (!Number.isNaN(column[patients[at]])) measured.push(patients[at]);
  }
  return Int32Array.from(measured).sort();
}

/** Learns what each of the `wanted` fields might be where it is missing, and what that does to the risk. */
export function fitGaps(inputs: GapInputs, wanted: (field: number) => boolean): Gaps {
  const { preparation, columns, data, seed } = inputs;
  const patients = shuffle(knownPatients(data), createRandom(seed, 'gaps'));
  const common = {
    probes: chooseProbes(inputs, patients.subarray(0, MAX_PATIENTS)),
    candidates: Int32Array.from(preparation.encodings.flatMap(valueFeatures)),
    crowdWeight: withoutFewApart(data, data.columns, inputs.weight),
  };
  const blanks = columns.map((column, field) => {
    if (!wanted(field)) return null;
    const measured = firstMeasured(column, patients);
    return measured.length < MIN_PATIENTS_PER_AVERAGE ? null : fitBlank(inputs, field, measured, common);
  });
  const directions = new Int8Array(data.x.width);
  for (const { features, direction } of data.columns) directions[features[0]] = direction ?? 0;
  return { blanks, directions };
}
