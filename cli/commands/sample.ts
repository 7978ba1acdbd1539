import { readFile, writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { InputError } from '../../shared/core/errors.ts';
import { SAMPLE_ROWS, sampleCsv } from '../../shared/sample/sample.ts';
import { wholeNumber } from '../options.ts';

const MAX_ROWS = 1_000_000;

export const sample: Command = new Command('sample')
  .description('write a synthetic table of patients to try the other commands on')
  .argument('[file]', 'a new CSV file (default: standard output)')
  .option('--rows <n>', 'how many patients', wholeNumber(1), SAMPLE_ROWS)
  .option('--seed <n>', 'another seed gives other patients from the same population', wholeNumber(0), 1)
  .action(async (file: string | undefined, options: { rows: number; seed: number }) => {
    if (options.rows > MAX_ROWS) throw new InputError(`The sample has at most ${MAX_ROWS} rows. Lower --rows.`);
    const csv = sampleCsv(options);
    if (file) await writeNewFile(file, csv);
    else process.stdout.write(csv);
    console.error(`Wrote ${options.rows} synthetic patients${file ? ` to ${file}` : ''}. None is a real person.`);
  });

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
