import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { decodeModel } from '../../shared/model/file.ts';

/** Patients whose true risks are known. Age and pressure matter much, bilirubin and smoking some, the others nothing. */
export function ward(rows, seed, { logOddsShift = 0, slope = 1, ageShift = 0, trueRisk = false } = {}) {
  const random = createRandom(seed, 'ward');
  const round = (value) => Number(value.toFixed(1));
  return Array.from({ length: rows }, () => {
    const age = round(62 + ageShift + 12 * random.normal());
    const pressure = round(135 + 18 * random.normal());
    const bilirubin = round(0.1 + Math.exp(1.1 * random.normal()));
    const smoker = random.float() < 0.25;
    const signal = 0.8 * ((age - 62) / 12) + 0.5 * ((pressure - 135) / 18) + 0.2 * Math.log(bilirubin) + 0.5 * smoker;
    const risk = sigmoid(-3.3 + logOddsShift + slope * signal);
    return {
      id: `S${seed}-${random.seed()}`,
      age,
      pressure,
      bilirubin,
      temperature: round(37 + 0.6 * random.normal()),
      height: round(170 + 9 * random.normal()),
      smoker: smoker ? 'yes' : 'no',
      wing: ['north', 'south', 'east'][random.int(3)],
      stroke: Number(random.float() < risk),
      ...(trueRisk && { risk }),
    };
  });
}

export function csvOf(patients) {
  return [Object.keys(patients[0]), ...patients.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');
}

export const tableOf = (patients) => ({ name: 'ward.csv', content: csvOf(patients) });
export const sourceOf = (patients) => ({ name: 'ward.csv', open: () => Readable.from([csvOf(patients)]) });

export const changed = (patients, change) => patients.map((patient, row) => ({ ...patient, ...change(patient, row) }));
export const unlabelled = (patients) => patients.map(({ stroke, ...patient }) => patient);
export const codesOf = (notices) => notices.map(({ code, columns = [] }) => [code, ...columns].join(' '));

export const LIGHT_SETTINGS = { members: ['splines'], selector: 'none', resampler: 'none', folds: 2, repeats: 1 };

/** Trains with the built library, and gives the summary and the model. */
export async function trainOn(patients, store, settings = {}, name = 'default') {
  const { train } = await import('../../dist/index.js');
  const summary = await train(tableOf(patients), {
    store,
    name,
    threads: 1,
    settings: { ...LIGHT_SETTINGS, ...settings },
  });
  return { summary, model: decodeModel(readFileSync(summary.paths.model), 'the model') };
}
