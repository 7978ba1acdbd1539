import { clamp, sigmoid } from '../../shared/core/numbers.ts';
import { shuffle } from '../../shared/core/random.ts';

export const tossOf = (random) => (probability) => Number(random.float() < probability);
export const rounded = (value, decimals = 0) => Number(value.toFixed(decimals));
export const timesOf = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Independent patients, with each one's true log-odds. */
export function person(random) {
  const age = rounded(clamp(62 + 13 * random.normal(), 18, 105));
  const sbp = rounded(136 + 19 * random.normal());
  const values = { age, sex: 'FM'[random.int(2)], sbp, bmi: rounded(27.5 + 4 * random.normal(), 1) };
  return { values, logOdds: -1.6 + 0.06 * (age - 62) + 0.025 * (sbp - 136) };
}

/** `more` gives further columns, and what they add to the log-odds. */
export function cohort(random, rows, more = () => ({})) {
  return timesOf(rows, (row) => {
    const { values, logOdds } = person(random);
    const { effect = 0, ...others } = more(row, values);
    return { ...values, ...others, stroke: tossOf(random)(sigmoid(logOdds + effect)) };
  });
}

/** The ways in which hospitals write a patient's number. */
export const IDENTIFIERS = {
  counted: (index) => index + 1,
  offset: (index) => 2301 + index,
  'six digits': (index) => 100_000 + ((index * 7919 + 13) % 899_981),
  'eight digits': (index) => 30_000_000 + ((index * 611_953 + 7) % 9_999_991),
  'in blocks': (index) => 1000 * (1 + (index % 3) ** 3) + Math.floor(index / 3),
  prefixed: (index) => `P${String(index).padStart(4, '0')}`,
  hashed: (index) =>
    Math.imul(index + 1, 0x9e3779b1)
      .toString(16)
      .replace('-', 'f')
      .concat('x'),
  mixed: (index) => (index % 4 === 0 ? `T${5000 + index}` : 5000 + index),
};

/** What is the same from visit to visit, and what is not. `trait` is each patient's own, and `visit` counts from 0. */
export const COLUMNS = {
  'age and sex': (random, trait) => ({
    age: rounded(62 + 13 * trait[0]),
    sex: 'FM'[Number(trait[1] > 0)],
    ...Object.fromEntries(timesOf(8, (lab) => [`lab${lab}`, rounded(80 + 8 * random.normal(), 1)])),
  }),
  'a drifting age': (random, trait, visit) => ({
    age: rounded(62 + 13 * trait[0] + Math.min(visit, 5) * 0.6),
    sex: 'FM'[Number(trait[1] > 0)],
    diabetes: Number(trait[2] + 0.5 * random.normal() > 0.5),
    urea: rounded(50 * Math.exp(0.3 * random.normal())),
  }),
  'age alone': (random, trait) => ({ age: rounded(62 + 13 * trait[0]), pulse: rounded(80 + 12 * random.normal()) }),
  'foreign names': (random, trait) => ({
    Alter: rounded(62 + 13 * trait[0]),
    Geschlecht: 'wm'[Number(trait[1] > 0)],
    Puls: rounded(80 + 12 * random.normal()),
  }),
  'nothing constant': (random, trait) =>
    Object.fromEntries(timesOf(6, (lab) => [`x${lab}`, rounded(80 + 8 * trait[lab] + 4 * random.normal(), 1)])),
  'constant measurements': (random, trait) => ({
    age: rounded(62 + 13 * trait[0]),
    height: rounded(170 + 9 * trait[1]),
    cholesterol: rounded(210 + 40 * trait[2]),
    platelets: rounded(250_000 + 50_000 * trait[3]),
    pulse: rounded(80 + 12 * random.normal()),
  }),
};

/** Several rows for each patient, whose outcome is a coin toss. `patientOf` gives the truth about each row. */
export function visits(random, { patients, rowsOf, name, identifier, columns, shuffled = false, steady = true }) {
  const patientOf = new Map();
  const rows = timesOf(patients, (patient) => {
    const trait = timesOf(6, random.normal);
    const stroke = random.int(2);
    return timesOf(rowsOf(patient), (visit) => {
      const row = {
        ...(name && { [name]: IDENTIFIERS[identifier](patient) }),
        ...COLUMNS[columns](random, trait, visit),
        stroke: steady ? stroke : random.int(2),
      };
      patientOf.set(row, patient);
      return row;
    });
  }).flat();
  if (shuffled) shuffle(rows, random);
  return { rows, patients: rows.map((row) => patientOf.get(row)) };
}

/** Sites differ in their event rates and in how they measure, which tells a model where a patient was. */
export function atSites(random, { rows, sites, name, spell }) {
  const habits = timesOf(sites, () => timesOf(3, random.normal));
  return cohort(random, rows, () => {
    const site = random.int(sites);
    const [first, second, effect] = habits[site];
    const measured = (offset) => rounded(50 + 8 * offset + 2 * random.normal(), 1);
    return { [name]: spell(site), lab_a: measured(first), lab_b: measured(second), effect };
  });
}

/** Patients who entered a study of twelve years at any time in it. */
export function followed(random, { rows, name }) {
  return timesOf(rows, () => {
    const { values, logOdds } = person(random);
    const onset = -Math.log(random.float()) / (0.2 * Math.exp(logOdds));
    const exit = 12 * random.float();
    return { ...values, [name]: rounded(Math.min(onset, exit), 2), stroke: Number(onset <= exit) };
  });
}

/** The ways in which a new row is made from a patient with the event and one of the five nearest. */
export const OVERSAMPLERS = {
  copies: (_random, value) => value,
  SMOTE: (_random, value, other, step) => value + step * (other - value),
  'rounded SMOTE': (_random, value, other, step, decimals) => rounded(value + step * (other - value), decimals),
  'noisy copies': (random, value, _other, _step, decimals) => rounded(value + 0.02 * value * random.normal(), decimals),
};

/** The table with events added until they are `share` of it. */
export function oversampled(random, table, method, share = 0.5) {
  const events = table.filter(({ stroke }) => stroke);
  const numbers = Object.keys(table[0]).filter((name) => new Set(table.map((row) => row[name])).size > 10);
  const decimals = numbers.map((name) => (table.every((row) => Number.isInteger(row[name])) ? 0 : 1));
  const apart = (first, second) => Math.hypot(...numbers.map((name) => first[name] - second[name]));
  const nearest = events.map((row) => events.toSorted((a, b) => apart(row, a) - apart(row, b)).slice(1, 6));
  const count = Math.round((share * table.length - events.length) / (1 - share));
  const added = timesOf(count, () => {
    const index = random.int(events.length);
    const [parent, other, step] = [events[index], nearest[index][random.int(5)], random.float()];
    const made = numbers.map((name, at) => [
      name,
      OVERSAMPLERS[method](random, parent[name], other[name], step, decimals[at]),
    ]);
    return { ...parent, ...Object.fromEntries(made) };
  });
  return shuffle([...table, ...added], random);
}
