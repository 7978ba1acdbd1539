import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { displayProgress } from '../../cli/runner/progress-display.ts';
import { summaryText } from '../../cli/runner/summary-text.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { trainingFolder } from '../support/training.ts';

const folder = scratchFolders();

describe('a run', () => {
  const here = trainingFolder(folder());
  let [result, summary] = [];
  beforeAll(async () => {
    result = await here.train(['--json']);
    expect(result).toMatchObject({ status: 0 });
    summary = JSON.parse(result.stdout);
  });

  test('prints the summary that it stores, and its progress apart from it', () => {
    expect(summary).toEqual(JSON.parse(readFileSync(join(here.store, 'runs', summary.runId, 'summary.json'), 'utf8')));
    expect(result.stderr).toMatch(/^Reading.*\nPreparing.*\nSelecting.*\nTraining/);
  });

  test('leaves its status and settings, and no scratch data', async () => {
    expect(await here.runs()).toMatchObject([
      { id: summary.runId, file: 'cohort.csv', state: 'succeeded', version: summary.version, promoted: true },
    ]);
    const used = JSON.parse(readFileSync(join(here.store, 'runs', summary.runId, 'settings.json'), 'utf8'));
    expect(used).toMatchObject({ folds: 2, seed: 1 });
    expect(here.files('work')).toEqual([]);
    expect(statSync(here.store).mode & 0o077).toBe(0);
  });

  test('is a new run when it is repeated, with the same model on one thread', async () => {
    const again = JSON.parse((await here.train(['--json', '--threads', '1'])).stdout);
    expect(again.runId).not.toBe(summary.runId);
    expect(again.version).toBe(summary.version);
  });

  test('says in words what is served, or why not', () => {
    expect(summaryText(summary)).toContain(`Version ${summary.version} is now served`);
    expect(summaryText(summary)).toMatch(new RegExp(`AUC +${summary.metrics.auc.value.toFixed(3)} `));
    const heldBack = [{ code: 'outcome-proxy', message: 'Keep or ignore "\x1b[2J".' }];
    const text = summaryText({ ...summary, promoted: false, heldBack });
    expect(text).toContain('held back from serving:\n- Keep or ignore "\\u001b[2J".');
    expect(text).not.toContain('now served');
  });
});

describe('bad input exits 2 and makes no store', () => {
  const rows = (events) => Array.from({ length: 200 }, (_, row) => `${row % 61},${row % 7},${Number(row < events)}`);
  const table = (events, outcome = 'stroke') => [`age,score,${outcome}`, ...rows(events)].join('\n');

  test.each([
    ['no such file', undefined, {}, /no such file/],
    ['no outcome column', table(50, 'died'), {}, /died/],
    ['one class', table(0), {}, /stroke/],
    ['too few events', table(3), {}, /at least 10/],
    ['an unknown setting', table(50), { sede: 1 }, /unknown setting "sede"/],
    ['an unknown member', table(50), { members: ['oracle'] }, /members/],
  ])('%s', async (_, csv, settings, message) => {
    const cwd = folder();
    if (csv) writeFileSync(join(cwd, 'table.csv'), csv);
    writeFileSync(join(cwd, 'settings.json'), JSON.stringify(settings));
    const { status, stdout, stderr } = await strokecast(
      ['train', 'table.csv', '--config', 'settings.json', '--threads', '1'],
      { cwd },
    );
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(join(cwd, '.strokecast'))).toBe(false);
  });
});

test('progress that goes to a file has one line for each phase', () => {
  const lines = [];
  const display = displayProgress({ isTTY: false, write: (line) => lines.push(line) });
  display.show({ phase: 'Reading, and auditing' });
  for (const detail of [undefined, 'round 1', 'round 2']) display.show({ phase: 'Selecting', detail });
  display.finish();
  expect(lines).toEqual(['Reading, and auditing\n', 'Selecting\n']);
});
