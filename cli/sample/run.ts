import { readFile, writeFile } from 'node:fs/promises';
import { InputError } from '../../shared/core/errors.ts';
import { type SampleOptions, sampleCsv } from '../../shared/sample/sample.ts';

const MAX_ROWS = 1_000_000;

export async function run(file: string | undefined, options: SampleOptions & { rows: number }): Promise<void> {
  if (options.rows > MAX_ROWS) throw new InputError(`The sample has at most ${MAX_ROWS} rows. Lower --rows.`);
  const csv = sampleCsv(options);
  if (file) await writeNewFile(file, csv);
  else process.stdout.write(csv);
  console.error(`Wrote ${options.rows} synthetic patients${file ? ` to ${file}` : ''}. None is a real person.`);
}

/** A slip of the keyboard must not replace a real cohort. Writing the same sample again is harmless. */
async function writeNewFile(file: string, csv: string): Promise<void> {
  try {
    await writeFile(file, csv, { flag: 'wx' });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'EEXIST') throw new InputError(`${file} cannot be written (${message}). Choose another place.`);
    if ((await readFile(file, 'utf8').catch(() => undefined)) !== csv) {
      throw new InputError(`${file} exists already and was left as it is. Choose another name, or remove it.`);
    }
  }
}
