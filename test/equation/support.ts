import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { strokecast } from '../support/cli.ts';

export const NAMES = {
  age: 'age',
  crp: `CRP "mg/L"'; DROP TABLE patients; --`,
  change: 'x',
  ward: 'Salle\\ d’étude 病房 😀 {0} %s',
  smoker: 'total',
  pressure: 'BP',
  code: 'select',
};
const WARDS = ["O'Neil", 'Émile "B"', 'back\\slash', '内科', "'); DROP --", '$(x) `y`', 'İzmir', 'Crème 😀'];

/** Patients with a curve, a skewed value, negative values, small levels, a pair, and names that code would obey. */
export function awkwardPatients(rows, seed) {
  const random = createRandom(seed, 'awkward');
  return Array.from({ length: rows }, () => {
    const age = Math.round(20 + 70 * random.float());
    const crp = Number(Math.exp(1 + 1.2 * random.normal()).toFixed(2));
    const change = Number((-3 + 2 * random.normal()).toFixed(3));
    const ward = Math.floor(WARDS.length * random.float() ** 3);
    const smokes = random.float() < 0.3;
    const systolic = Math.round(135 + 15 * random.normal());
    const code = Math.floor(45 * random.float() ** 2);
    const logOdds =
      -2.5 + ((age - 50) / 22) ** 2 + 0.5 * Math.log(crp) + 0.2 * change + 0.15 * ward + smokes + (code % 2);
    return {
      [NAMES.age]: age,
      [NAMES.crp]: crp,
      [NAMES.change]: change,
      [NAMES.ward]: WARDS[ward],
      [NAMES.smoker]: smokes ? 'Yes' : 'No',
      [NAMES.pressure]: `${systolic}/${Math.round(80 + 8 * random.normal())}`,
      [NAMES.code]: `C${code}`,
      stroke: Number(random.float() < sigmoid(logOdds + (systolic - 135) / 40)),
    };
  });
}

export function csvOf(patients) {
  const line = (cells) => cells.map((cell) => `"${String(cell ?? '').replaceAll('"', '""')}"`).join(',');
  return `${[Object.keys(patients[0]), ...patients.map(Object.values)].map(line).join('\n')}\n`;
}

/** Trains a simple model of such patients, and gives its summary. */
export async function trainAwkward(cwd) {
  const columns = { age: { missing: [99], range: [0, 150] }, [NAMES.crp]: { direction: 'rising' } };
  const settings = { folds: 2, repeats: 1, selector: 'none', columns };
  writeFileSync(join(cwd, 'table.csv'), csvOf(awkwardPatients(1500, 1)));
  writeFileSync(join(cwd, 'settings.json'), JSON.stringify(settings));
  const args = ['train', 'table.csv', '--simple', '--config', 'settings.json', '--threads', '1', '--json'];
  const { status, stdout, stderr } = await strokecast(args, { cwd });
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
