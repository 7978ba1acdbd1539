import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { BIN, scratchFolders, strokecast } from '../support/cli.ts';
import { invented } from '../table/invented.ts';
import { csvOf } from '../table/support.ts';

const cwd = scratchFolders()();
const SETTINGS = { members: ['splines'], selector: 'none', folds: 2 };

/** Scores so many patients, and gives the lines written and the command's peak memory in kilobytes. */
function predict(rows) {
  const random = createRandom(1, rows);
  const column = (name, type, make) => ({ name, type, data: Array.from({ length: rows }, make) });
  const columnData = [
    column('age', 'INT32', () => 40 + random.int(50)),
    column('sex', 'STRING', () => 'FM'[random.int(2)]),
    column('pulse', 'DOUBLE', () => 60 + 30 * random.float()),
  ];
  writeFileSync(join(cwd, 'patients.parquet'), Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 50_000 })));
  writeFileSync(join(cwd, 'peak.cjs'), "process.on('exit', () => console.log(process.resourceUsage().maxRSS));");
  const options = ['--max-old-space-size=64', '--require', './peak.cjs', BIN, 'predict', 'patients.parquet'];
  const lines = execFileSync(process.execPath, options, { cwd, maxBuffer: 2 ** 28 })
    .toString()
    .trimEnd()
    .split('\n');
  const peak = Number(lines.pop());
  return { peak, lines: lines.length };
}

describe('a Parquet file of a million patients', () => {
  it('is scored in about the memory that a quarter of it takes', async () => {
    writeFileSync(
      join(cwd, 'cohort.csv'),
      csvOf(invented((_, random, { age }) => ({ stroke: Number(random.float() < age / 50 - 0.8) }))),
    );
    writeFileSync(join(cwd, 'quick.json'), JSON.stringify(SETTINGS));
    expect((await strokecast(['train', 'cohort.csv', '--config', 'quick.json'], { cwd })).status).toBe(0);
    const [quarter, whole] = [predict(250_000), predict(1_000_000)];
    expect(whole.lines).toBe(1_000_001);
    expect(whole.peak).toBeLessThan(1.3 * quarter.peak);
  });
});
