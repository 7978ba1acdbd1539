import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chosenModel, fileSource, loadSettings } from '../../cli/inputs.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();
const refusal = (message) => ({ name: 'InputError', message: expect.stringMatching(message) });

function fileOf(content) {
  const path = join(folder(), 'file.json');
  writeFileSync(path, content);
  return path;
}

test("flags override --config, which overrides the store's settings, key by key", async () => {
  const store = folder();
  const stored = { seed: 5, folds: 3, target: 'a', ignore: ['x'], search: { population: 4, iterations: 9 } };
  await createDiskStore(store).write('settings/clinic.json', JSON.stringify(stored));
  const config = fileOf(JSON.stringify({ seed: 6, target: 'b', search: { iterations: 2 } }));
  expect(await loadSettings({ store, name: 'clinic', config, seed: 0, ignore: ['y'] })).toMatchObject({
    seed: 0,
    folds: 3,
    target: 'b',
    ignore: ['y'],
    search: { population: 4, iterations: 2 },
  });
});

test.each(['utf8', 'utf16le'])('settings saved as %s with a byte order mark are read', async (encoding) => {
  const config = fileOf(Buffer.from('\uFEFF{"target": "décès"}', encoding));
  expect(await loadSettings({ config })).toMatchObject({ target: 'décès' });
});

test.each([
  ['{"seed": 1,}', /file\.json is not valid JSON/],
  ['[]', /must hold one JSON object/],
  ['{"sede": 1}', /unknown setting "sede"/],
])('the settings %s are refused', async (json, message) => {
  await expect(loadSettings({ config: fileOf(json) })).rejects.toMatchObject(refusal(message));
});

test('a missing file and a folder are refused by name', async () => {
  await expect(fileSource('absent.csv')).rejects.toMatchObject(refusal(/absent\.csv: there is no such file/));
  await expect(fileSource(folder())).rejects.toMatchObject(refusal(/it is a folder/));
  await expect(chosenModel({ model: 'absent.model' })).rejects.toMatchObject(refusal(/absent\.model: there is no/));
});

test('a file that changes while it is read is refused', async () => {
  const path = fileOf('a,b\n');
  const source = await fileSource(path);
  appendFileSync(path, '1,2\n');
  await expect(source.open().toArray()).rejects.toMatchObject(refusal(/changed while it was being read/));
});
