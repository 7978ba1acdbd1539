// For an application developer: ask `strokecast serve` for a risk. docs/deploy.md shows how to sign calls to AWS.
// Usage: node call-api.ts http://127.0.0.1:PORT [MODEL_NAME]
import type { Prediction } from 'strokecast';

const [address, name = 'default'] = process.argv.slice(2);
const patient = {
  gender: 'Female',
  age: 74,
  hypertension: 1,
  heart_disease: 0,
  ever_married: 'Yes',
  work_type: 'Self-employed',
  Residence_type: 'Rural',
  avg_glucose_level: 105,
  bmi: 31.2,
  smoking_status: null,
};

const response = await fetch(new URL(`/v1/models/${name}/predictions`, address), {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ patients: [patient] }),
});
if (!response.ok) throw new Error(`${response.status}: ${(await response.json()).detail}`);

const { version, predictions }: { version: string; predictions: Prediction[] } = await response.json();
console.log(`Version ${version} gives`, predictions[0]);
