import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { checkModelName } from '../../shared/store/names.ts';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders } from '../support/cli.ts';
import { storeContract } from '../support/store-contract.ts';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, writeFile: vi.fn(real.writeFile), mkdir: vi.fn(real.mkdir) };
});

const scratch = scratchFolders();
const mode = (path) => statSync(path).mode & 0o777;
const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
const untracked = (folder) => git(folder, 'ls-files', '--others', '--exclude-standard').split('\n').filter(Boolean);

storeContract('The disk store', () => openStore(join(scratch(), 'store')));

describe('the disk store', () => {
  it('writes nothing until it is asked to', async () => {
    const root = join(scratch(), 'store');
    const store = await openStore(root);
    await Promise.all([store.read('a/b'), store.has('a/b'), store.list('a/'), store.clear('a/')]);
    expect(existsSync(root)).toBe(false);
  });

  it.each(['absent', 'empty'])('makes an %s folder private and ignored by git', async (state) => {
    const project = scratch();
    const root = join(project, 'store');
    git(project, 'init', '-q');
    if (state === 'empty') mkdirSync(root, { mode: 0o755 });
    const store = await openStore(root);
    await store.write('work/run/cohort', 'rows');
    expect([root, join(root, 'work/run'), store.locate('work/run/cohort')].map(mode)).toEqual([0o700, 0o700, 0o600]);
    expect(untracked(project)).toEqual([]);
  });

  it("hides only its own folders when it shares one with the user's files", async () => {
    const project = scratch();
    git(project, 'init', '-q');
    mkdirSync(join(project, 'models'));
    writeFileSync(join(project, 'models/mine.R'), '');
    const store = await openStore(project);
    for (const key of ['work/run/cohort', 'models/a/log/1', 'models/b/log/1']) await store.write(key, 'x');
    expect(untracked(project)).toEqual(['models/mine.R']);
    expect(await store.list('work/')).toEqual(['work/run/cohort']);
  });

  it.each(['../x', 'models/../../x', '/x', 'a//b', 'a\\..\\x', '', 'a/\0'])('refuses the key %j', async (key) => {
    const parent = scratch();
    const store = await openStore(join(parent, 'store'));
    for (const attempt of [store.write(key, 'x'), store.read(key), store.clear(`${key}/`)]) {
      await expect(attempt).rejects.toMatchObject({ name: 'InputError' });
    }
    expect(readdirSync(parent)).toEqual([]);
  });

  it('names a full disk, keeps the old content and leaves no debris', async () => {
    const root = scratch();
    const store = await openStore(root);
    await store.write('runs/a/status.json', 'old');
    vi.mocked(writeFile).mockImplementationOnce(async (path) => {
      writeFileSync(path, 'ne');
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    });
    await expect(store.write('runs/a/status.json', 'new')).rejects.toThrow(/disk is full.*Free some space/);
    expect(String(await store.read('runs/a/status.json'))).toBe('old');
    expect(readdirSync(join(root, 'runs/a'))).toEqual(['status.json']);
  });

  it('says so when the store is a file', async () => {
    const file = join(scratch(), 'cohort.csv');
    writeFileSync(file, 'age');
    const store = await openStore(file);
    await expect(store.create('runs/a/x', '')).rejects.toThrow(/not a folder/);
    await expect(store.list('runs/')).rejects.toThrow(/not a folder/);
  });

  it.each(['', 'gs://bucket', 'https://example.com/store', 's3://', 's3://bucket/folder'])(
    'is not opened for %j',
    (location) => expect(openStore(location)).rejects.toMatchObject({ name: 'InputError' }),
  );
});

describe('model names', () => {
  it.each(['default', 'Clinic_2.v-1', '7'])('accepts %j', (name) => expect(checkModelName(name)).toBe(name));
  it.each(['', '..', '.hidden', 'a/b', 'a b', '__proto__', '-x', 'a\n', 'x'.repeat(65)])('refuses %j', (name) =>
    expect(() => checkModelName(name)).toThrow(/cannot be a model's name/),
  );
});

it('names a read-only disk, of which a recursive mkdir says only ENOENT', async () => {
  vi.mocked(mkdir).mockRejectedValueOnce(Object.assign(new Error('ENOENT'), { code: 'ENOENT', syscall: 'mkdir' }));
  const refusal = { name: 'InputError', message: expect.stringMatching(/read-only.*--store/) };
  const store = await openStore(scratch());
  await expect(store.write('runs/a/status.json', '{}')).rejects.toMatchObject(refusal);
});
