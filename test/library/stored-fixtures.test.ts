import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadModel } from '../../library/index.ts';
import packageJson from '../../package.json' with { type: 'json' };
import { scratchFolders, strokecast } from '../support/cli.ts';

const FIXTURES = 'test/fixtures/stores';
const releases = readdirSync(FIXTURES);
const scratch = scratchFolders();

it('has a store from this release (npm run fixture makes it)', () => {
  expect(releases).toContain(packageJson.version);
});

describe.each(releases)('a store from release %s', (release) => {
  const { version, patients, risks } = JSON.parse(readFileSync(join(FIXTURES, release, 'expected.json'), 'utf8'));
  const store = scratch();
  cpSync(join(FIXTURES, release, 'store'), store, { recursive: true });

  it('gives the same risks', async () => {
    const model = await loadModel({ store });
    expect(model.version).toBe(version);
    expect(new Set(risks).size).toBeGreaterThan(30);
    expect(model.predict(patients).map(({ risk }) => risk)).toEqual(
      risks.map((risk) => risk && expect.closeTo(risk, 9)),
    );
  });

  it('lists its runs and versions, and takes a promotion', async () => {
    const json = async (...args) => JSON.parse((await strokecast([...args, '--json', '--store', store])).stdout);
    expect(await json('runs')).toMatchObject([{ state: 'succeeded', version }]);
    expect(await json('models')).toMatchObject([{ state: 'served', version }]);
    expect(await json('promote', version)).toMatchObject({ previous: version });
  });
});
