import { createRandom } from '../../shared/core/random.ts';
import { cohortOf } from './tables.ts';

export const HORIZON = 10;

const waitFor = (rate, random) => -Math.log(1 - random.float()) / rate;

/** When a patient of some age leaves the study. */
export const LOSSES = {
  'at random': (_, random) => waitFor(0.06, random),
  'that rise with age': (age, random) => waitFor(0.05 * Math.exp(0.04 * (age - 60)), random),
  'that jump at 70': (age, random) => waitFor(age > 70 ? 0.12 : 0.02, random),
  'from late entry of the old': (age, random) => 2 + random.float() * (26 - 0.3 * (age - 40)),
};

export const withFollowUp = (cohort, time, ending, horizon) => ({
  ...cohort,
  outcome: Uint8Array.from(ending, (how, row) => +(how === 1 && time[row] <= horizon)),
  followUp: { time: Float64Array.from(time), ending: Uint8Array.from(ending), horizon },
});

/** Constant hazards of stroke and of death, so that each patient's true cumulative incidence has a closed form. */
export function followedCohort({ rows, lossTime, seed = 1 }) {
  const random = createRandom(seed, 'followed');
  const patients = Array.from({ length: rows }, () => {
    const [age, pressure, noise] = [40 + 45 * random.float(), random.normal(), random.normal()];
    const stroke = 0.012 * Math.exp(0.05 * (age - 60) + 0.5 * pressure);
    const death = 0.012 * Math.exp(0.06 * (age - 60));
    const times = [lossTime(age, random), waitFor(stroke, random), waitFor(death, random)];
    const risk = (stroke / (stroke + death)) * (1 - Math.exp(-(stroke + death) * HORIZON));
    return { age, pressure, noise, risk, time: Math.min(...times), ending: times.indexOf(Math.min(...times)) };
  });
  const of = (key) => Float64Array.from(patients, (patient) => patient[key]);
  const plain = cohortOf({ age: of('age'), pressure: of('pressure'), noise: of('noise') }, of('ending'));
  return { cohort: withFollowUp(plain, of('time'), of('ending'), HORIZON), risks: of('risk') };
}
