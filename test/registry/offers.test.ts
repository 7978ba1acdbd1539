import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { fileSource } from '../../cli/inputs.ts';
import { compareVersions } from '../../shared/registry/gate/changes.ts';
import { previewGate } from '../../shared/registry/preview.ts';
import { publishVersion } from '../../shared/registry/publish.ts';
import { servedModel } from '../../shared/registry/served.ts';
import { createSample, sampleCsv } from '../../shared/sample/sample.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { readCohort } from '../../shared/table/read-cohort.ts';
import { csvOf } from '../equation/support.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { variantOf } from '../support/served.ts';

const cwd = scratchFolders()();
const store = createDiskStore(join(cwd, '.strokecast'));
const SAMPLE = { rows: 1200, logOddsShift: 1.5 };
const { patients } = createSample(SAMPLE);

beforeAll(async () => {
  writeFileSync(join(cwd, 'first.csv'), sampleCsv(SAMPLE));
  writeFileSync(join(cwd, 'quick.json'), JSON.stringify({ folds: 2, repeats: 1, selector: 'none', simple: true }));
  await strokecast(['train', 'first.csv', '--config', 'quick.json', '--threads', '1'], { cwd });
}, 60_000);

async function table(rows, overrides = {}) {
  const [file, settings] = [join(cwd, 'next.csv'), parseSettings(overrides)];
  writeFileSync(file, csvOf(rows));
  return { ...(await readCohort(await fileSource(file), settings)), settings };
}

async function preview(rows, overrides) {
  const read = await table(rows, overrides);
  return previewGate(store, 'default', read, read.settings);
}

/** Offers the served model with other parts, and leaves the served version as it is. */
async function offer(rows, changes) {
  const { cohort, ...read } = await table(rows, { promotion: 'first' });
  const served = await servedModel(store, 'default');
  const origin = { runId: JSON.stringify(changes), file: 'next.csv', uploadedAt: new Date().toISOString() };
  const model = variantOf(served, changes);
  return { served, ...(await publishVersion(store, 'default', { ...read, ...origin, model, patients: cohort })) };
}

const inMillimoles = patients.map((patient) => ({ ...patient, avg_glucose_level: patient.avg_glucose_level / 18 }));
const codes = (notices) => notices.map(({ code }) => code);

describe('the gate as a dry run', () => {
  it('passes the same table, and foresees a smaller one and a new unit', async () => {
    expect(await preview(patients)).toEqual([]);
    expect(codes(await preview(patients.slice(0, 400)))).toContain('smaller-cohort');
    const unitChange = expect.objectContaining({ code: 'unit-change', columns: ['avg_glucose_level'] });
    expect(await preview(inMillimoles)).toContainEqual(unitChange);
    expect(codes(await preview(inMillimoles, { keep: ['avg_glucose_level'] }))).not.toContain('unit-change');
  });

  it.each([
    ['a new column', patients.map((patient, row) => ({ ...patient, ldl: 2 + (row % 31) / 10 }))],
    ['a lost level', patients.filter((patient) => patient.work_type !== 'Govt_job')],
  ])('has an answer that settles %s', async (_, rows) => {
    const [clash] = await preview(rows);
    expect(clash.code).toBe('breaks-callers');
    expect(await preview(rows, clash.answers[0].settings)).toEqual([]);
  });
});

describe('a version that no run made', () => {
  it('is held back for a new unit, which is among its warnings too', async () => {
    const { heldBack, warnings } = await offer(inMillimoles, { threshold: 0.5 });
    expect(codes(heldBack)).toEqual(['unit-change', 'manual']);
    expect(warnings).toContainEqual(heldBack[0]);
  });

  it('says how many patients would change flag, as predict finds, and the reverse for a rollback', async () => {
    const { served, version, changes, paths } = await offer(patients, { threshold: 0.3 });
    const flagged = async (...args) => {
      const { stdout } = await strokecast(['predict', 'first.csv', '--json', ...args], { cwd });
      return stdout.match(/"flagged": ?true/g).length;
    };
    const difference = (await flagged()) - (await flagged('--model', paths.model));
    expect(difference).toBeGreaterThan(0);
    const flags = (counts) => expect.objectContaining({ code: 'flags', patients: SAMPLE.rows, ...counts });
    expect(changes).toContainEqual(flags({ gained: 0, lost: difference }));
    const back = await compareVersions(store, 'default', version, served.version);
    expect(back.changes).toContainEqual(flags({ gained: difference, lost: 0 }));
  });
});
