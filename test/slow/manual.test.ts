import { describe, expect, it } from 'vitest';
import { scratchFolders } from '../support/cli.ts';
import { copyOfProject, followPage } from '../support/manual.ts';

const scratch = scratchFolders();
const follow = async (page) => (await followPage(page, copyOfProject(scratch()))).join('\n');

describe('a reader can follow', () => {
  it('the README', async () => {
    expect(await follow('README.md')).toMatch(/synthetic patients.*AUC.*Risk \d/s);
  });

  it('getting started', async () => {
    expect(await follow('docs/getting-started.md')).toMatch(/now served.*"risk":0\.\d+.*previously served.*To undo/s);
  });

  it('the page on a model after training', async () => {
    expect(await follow('docs/after-training.md')).toMatch(/AUC.*"local"/s);
  });

  it('the library page', async () => {
    expect(await follow('docs/library.md')).toMatch(/true\n0\.\d+.*age: /s);
  });
});
