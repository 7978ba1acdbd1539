// For a developer who is handed a model file: score patients inside your own program.
// Usage: node score-patients.ts [MODEL_FILE]. Without a file it uses the model that quick-start.ts trained.
import { createSample, isInputError, loadModel } from 'strokecast';

try {
  const model = await loadModel(process.argv[2] ?? { name: 'sample' });
  console.log(`Version ${model.version} needs ${model.fields.map(({ name }) => name).join(', ')}.`);

  const { patients } = createSample({ rows: 3, seed: 2 });
  const mistyped = { ...patients[0], id: 'mistyped', age: 700 };
  const batch = [...patients, mistyped];
  for (const [index, { risk, flagged, error }] of model.predict(batch).entries()) {
    console.log(batch[index].id, risk === null ? error : `risk ${risk.toFixed(4)}${flagged ? ', flagged' : ''}`);
  }
} catch (error) {
  if (!isInputError(error)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
