import { clamp, sigmoid } from '../core/numbers.ts';
import { createRandom, type Random } from '../core/random.ts';
import { drawFollowUp } from './follow-up.ts';

/** One invented patient, as a row of the sample's CSV. No real person's data went into the generator. */
export type SamplePatient = {
  /** Starts with "synthetic-", so that the table says what it is wherever it is copied. */
  id: string;
  gender: string;
  age: number;
  hypertension: number;
  heart_disease: number;
  ever_married: string;
  work_type: string;
  Residence_type: string;
  avg_glucose_level: number;
  bmi: number | 'N/A';
  smoking_status: string;
  hospital?: string;
  /** In ISO 8601. */
  enrolled?: string;
  /** How long the patient was followed. */
  years?: number;
  stroke: number | 'died';
  true_risk?: number;
};

export interface SampleOptions {
  rows?: number;
  seed?: number;
  /** Added to every patient's log-odds: 0 gives about 5% events, 1.5 about 16%. */
  logOddsShift?: number;
  /** Adds `years`. Patients are followed for different times, and the older leave sooner. */
  followUp?: boolean;
  /** Follow-up that a death from another cause can end. */
  deaths?: boolean;
  /** Adds `hospital`, with this many. Each has a risk of its own, the same under every seed. */
  sites?: number;
  /** Adds `enrolled`, which has no effect on the risk. */
  dates?: boolean;
  /** Adds `true_risk`. */
  trueRisk?: boolean;
}

export interface Sample {
  patients: SamplePatient[];
  /** The probability from which each patient's outcome was drawn; with follow-up, of a stroke within ten years. */
  trueRisks: Float64Array;
}

export const SAMPLE_ROWS = 5000;
export const SAMPLE_SITES = 8;

/** The hospitals' effects on the log-odds are evenly spaced, from minus this to plus this. */
const MAX_SITE_EFFECT = 0.5;
const ENROLMENT = { from: Date.UTC(2005, 0, 1), to: Date.UTC(2011, 0, 1) };

/** A synthetic cohort shaped like the stroke table. With one seed, a longer cohort begins with the shorter one. */
export function createSample(options: SampleOptions = {}): Sample {
  const { rows = SAMPLE_ROWS, seed = 1, logOddsShift = 0, deaths = false, followUp = false, sites, dates } = options;
  // Each addition has a generator of its own, so that it leaves the patients as they were.
  const [random, ofSites, ofDates, ofFollowUp] = ['sample', 'sites', 'dates', 'follow-up'].map((use) =>
    createRandom(seed, use),
  );
  const trueRisks = new Float64Array(rows);
  const patients = Array.from({ length: rows }, (_, row): SamplePatient => {
    const person = drawPerson(random, row);
    const site = sites ? drawSite(ofSites, sites) : undefined;
    const recorded = {
      id: `synthetic-${seed}-${row + 1}`,
      ...person,
      bmi: random.float() < 0.04 ? ('N/A' as const) : person.bmi,
      smoking_status: random.float() < (person.age < 16 ? 0.8 : 0.21) ? 'Unknown' : person.smoking_status,
      ...(site && { hospital: site.name }),
      ...(dates && { enrolled: drawDate(ofDates) }),
    };
    const risk = sigmoid(logOddsOfStroke(person) + logOddsShift + (site?.effect ?? 0));
    const luck = random.float();
    const { trueRisk, ...outcome } =
      followUp || deaths
        ? drawFollowUp(ofFollowUp, { age: person.age, risk, luck, deaths })
        : { trueRisk: risk, stroke: Number(luck < risk) };
    trueRisks[row] = trueRisk;
    return { ...recorded, ...outcome, ...(options.trueRisk && { true_risk: Number(trueRisk.toPrecision(4)) }) };
  });
  return { patients, trueRisks };
}

/** The sample as CSV text. None of its cells needs quoting. */
export function sampleCsv(options: SampleOptions = {}): string {
  const { patients } = createSample(options);
  return `${[Object.keys(patients[0]), ...patients.map(Object.values)].map((cells) => cells.join(',')).join('\n')}\n`;
}

function drawSite(random: Random, sites: number): { name: string; effect: number } {
  const site = Math.floor(random.float() * sites);
  return { name: `Hospital ${site + 1}`, effect: MAX_SITE_EFFECT * ((2 * site) / (sites - 1) - 1) };
}

function drawDate(random: Random): string {
  const time = ENROLMENT.from + random.float() * (ENROLMENT.to - ENROLMENT.from);
  return new Date(time).toISOString().slice(0, 10);
}

type Person = Omit<SamplePatient, 'id' | 'stroke' | 'bmi'> & { bmi: number };

/** As in the stroke table, one patient has a gender that no other has. */
const ROW_OF_RARE_GENDER = 1234;

function drawPerson(random: Random, row: number): Person {
  const chance = (probability: number): boolean => random.float() < probability;
  const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
  const years = 0.08 + 82 * random.float() ** 0.9;
  const age = years < 2 ? rounded(years, 2) : Math.floor(years);
  const adult = age >= 16;
  const male = chance(0.41);
  const bmi = clamp((17.5 + 12 * Math.min(age / 28, 1)) * Math.exp(0.2 * random.normal()), 11, 70);
  const diabetic = chance(sigmoid(-2.3 + 0.04 * (age - 43) + 0.05 * (bmi - 29)));
  const glucose = diabetic ? 205 + 25 * random.normal() : 88 * Math.exp(0.22 * random.normal());
  const [work, smoking] = [random.float(), random.float()];
  const adultWork =
    work < 0.005 ? 'Never_worked' : work < 0.155 ? 'Govt_job' : work < 0.35 ? 'Self-employed' : 'Private';
  return {
    gender: row === ROW_OF_RARE_GENDER ? 'Other' : male ? 'Male' : 'Female',
    age,
    hypertension: Number(chance(sigmoid(-2.8 + 0.055 * (age - 43) + 0.05 * (bmi - 29)))),
    heart_disease: Number(chance(sigmoid(-4.3 + 0.08 * (age - 43) + 0.7 * Number(male)))),
    ever_married: chance(age < 18 ? 0 : 0.92 * sigmoid((age - 28) / 4)) ? 'Yes' : 'No',
    work_type: adult ? adultWork : 'children',
    Residence_type: chance(0.51) ? 'Urban' : 'Rural',
    avg_glucose_level: rounded(clamp(glucose, 50, 290), 2),
    bmi: rounded(bmi, 1),
    smoking_status: !adult || smoking < 0.52 ? 'never smoked' : smoking < 0.77 ? 'formerly smoked' : 'smokes',
  };
}

/** The truth that a model should find. Gender, marriage, work and residence play no part. */
function logOddsOfStroke(person: Person): number {
  return (
    -4.3 +
    0.065 * (person.age - 43) +
    0.5 * person.hypertension +
    0.45 * person.heart_disease +
    0.006 * Math.max(person.avg_glucose_level - 120, 0) +
    0.01 * (person.bmi - 29) +
    0.4 * Number(person.smoking_status === 'smokes')
  );
}
