import { truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { promoteRun } from '../../shared/pipeline/promote-stage.ts';
import { promoteVersion } from '../../shared/registry/registry.ts';
import { servedEntry } from '../../shared/registry/served.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { keys } from '../../shared/store/keys.ts';
import { currentUser } from '../../shared/store/owner.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { AGE, finishedRun, number } from './support.ts';

const scratch = scratchFolders();

/** One version that has been served, one that is, and one held back for a new field. */
async function storeWithHistory() {
  const folder = scratch();
  const store = createDiskStore(folder);
  const train = async (day, changed) => (await promoteRun(await finishedRun(store, day, changed))).version;
  return {
    store,
    train,
    versions: [await train(1), await train(2), await train(3, { fields: [AGE, number('ldl', 1, 9)] })],
    run: (...args) => strokecast([...args, '--store', folder]),
    served: async () => (await servedEntry(store, 'default')).version,
  };
}

describe('strokecast models', () => {
  it('lists every version with what became of it', async () => {
    const { run, train, versions } = await storeWithHistory();
    await train(1, { name: 'other' });
    const listed = JSON.parse((await run('models', '--json', '--name', 'default')).stdout);
    expect(listed.map(({ version, state }) => [version, state])).toEqual([
      [versions[2], 'held-back'],
      [versions[1], 'served'],
      [versions[0], 'previously-served'],
    ]);
    const { stdout } = await run('models');
    expect(stdout).toMatch(/day-3\.csv +5003 +0\.840 \(0\.820 to 0\.860\) +held back: breaks-callers\n/);
    expect(stdout).toMatch(/^other .* served$/m);
  });

  it('gives an empty list for an empty store', async () => {
    const { status, stdout } = await strokecast(['models', '--json', '--store', scratch()]);
    expect([status, JSON.parse(stdout)]).toEqual([0, []]);
  });
});

describe('strokecast promote', () => {
  it('overrides the gate with a warning, and rolls back past a damaged version', async () => {
    const { run, served, store, versions } = await storeWithHistory();
    const forced = JSON.parse((await run('promote', versions[2], '--json')).stdout);
    expect(forced).toMatchObject({ previous: versions[1], warnings: [{ code: 'breaks-callers', columns: ['ldl'] }] });
    expect(await served()).toBe(versions[2]);
    writeFileSync(store.locate(keys.versionRecord('default', versions[2])), '{');
    expect(await run('promote', versions[0])).toMatchObject({ status: 0, stdout: expect.stringContaining('To undo') });
    expect(await served()).toBe(versions[0]);
  });

  it('logs who, why and what was overridden, beside entries that have none of these', async () => {
    const { run, store, versions } = await storeWithHistory();
    const old = { number: 1, version: versions[0], asOf: '2020-01-01T00:00:00.000Z', runId: 'run' };
    await store.write(keys.logEntry('default', 1), JSON.stringify(old));
    await run('promote', versions[2], '--reason', 'Callers send LDL\nnow');
    const listed = JSON.parse((await run('models', '--json')).stdout);
    const trail = { number: 3, by: currentUser(), reason: 'Callers send LDL\nnow', overridden: ['breaks-callers'] };
    expect(listed[0].log).toMatchObject([trail]);
    expect(listed[2].log).toEqual([{ ...old, at: old.asOf, by: null, reason: null, overridden: [] }]);
    expect((await run('models')).stdout).toMatch(/ breaks-callers +Callers send LDL now\n/);
  });

  it('is refused where another version has been served since the comparison', async () => {
    const { served, store, versions } = await storeWithHistory();
    const promotion = promoteVersion(store, 'default', versions[2], { replacing: versions[0] });
    await expect(promotion).rejects.toThrow(`changed to ${versions[1]}`);
    expect(await served()).toBe(versions[1]);
  });

  it('refuses an unknown or damaged version, and serves what it did', async () => {
    const { run, served, store, versions } = await storeWithHistory();
    truncateSync(store.locate(keys.model('default', versions[0])), 100);
    expect(await run('promote', '../log')).toMatchObject({ status: 2, stderr: expect.stringContaining(versions[1]) });
    expect(await run('promote', versions[0])).toMatchObject({ status: 2, stderr: expect.stringMatching(/damaged/) });
    expect(await served()).toBe(versions[1]);
  });
});
