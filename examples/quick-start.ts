// Trains on the synthetic sample, then scores one patient. `npm start` runs this file.
import { loadModel, sampleCsv, summaryText, train } from 'strokecast';

// Under a name of its own, the sample can never take the place of a model of real patients.
const name = 'sample';

console.log('Training on 5,000 synthetic patients. None is a real person, so the model is only a demonstration.\n');
const summary = await train({ name: 'synthetic-sample.csv', content: sampleCsv() }, { name });
console.log(summaryText(summary));

const patient = {
  gender: 'Male',
  age: 67,
  hypertension: 0,
  heart_disease: 1,
  ever_married: 'Yes',
  work_type: 'Private',
  Residence_type: 'Urban',
  avg_glucose_level: 190,
  bmi: null,
  smoking_status: 'smokes',
};
const model = await loadModel(summary.paths.model);
const { risk, flagged, imputed, contributions = {}, error } = model.explain(patient);
if (risk === null) throw new Error(error);

console.log('An example patient:', patient);
console.log(
  `Risk ${(100 * risk).toFixed(1)}%, ${flagged ? 'flagged' : 'not flagged'}. Imputed: ${imputed.join(', ')}.`,
);
const largest = Object.entries(contributions).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
for (const [field, share] of largest.slice(0, 3)) {
  console.log(`  ${field} ${share < 0 ? 'takes off' : 'adds'} ${Math.abs(100 * share).toFixed(1)} points`);
}
console.log(`\nTo try it in a browser: npx strokecast serve --name ${name}`);
