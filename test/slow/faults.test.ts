import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STAGES } from '../../shared/run/stages.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { trainingFolder } from '../support/training.ts';

const folder = scratchFolders();
const summaryOf = ({ stdout }) => JSON.parse(stdout);

test('a run that is killed at every stage in turn ends with the model of an undisturbed one', async () => {
  const [here, undisturbed] = [trainingFolder(folder()), trainingFolder(folder())];
  for (const stage of STAGES.filter((stage) => stage !== 'record-failure')) {
    expect(await here.train([], { kind: 'SIGKILL', stage })).toMatchObject({ status: 'SIGKILL' });
  }
  const { version, paths, runId } = summaryOf(await here.train(['--json']));
  expect(version).toBe(summaryOf(await undisturbed.train(['--json'])).version);
  expect(readFileSync(paths.report, 'utf8')).toContain(version);
  expect(here.files(`runs/${runId}`)).toEqual(expect.arrayContaining(['report.html', 'report.json']));
  expect(here.files('work')).toEqual([]);
});

test("after each of 20 kills at random moments, predict gives the served model's risks", async () => {
  const [here, undisturbed] = [trainingFolder(folder()), trainingFolder(folder())];
  const risksOfSeed = [];
  let duration = 0;
  for (const seed of ['1', '2']) {
    const start = performance.now();
    const { paths } = summaryOf(await undisturbed.train(['--json', '--seed', seed]));
    duration = performance.now() - start;
    risksOfSeed.push((await undisturbed.predict('--model', paths.model)).stdout);
  }
  expect(risksOfSeed[0]).not.toBe(risksOfSeed[1]);
  await here.train();

  let kills = 0;
  for (let attempt = 0; kills < 20; attempt++) {
    const timeout = 1 + Math.floor(Math.random() * duration);
    const flags = ['--seed', attempt % 4 < 2 ? '2' : '1'];
    const { status } = await strokecast([...here.trainArguments, ...flags], {
      cwd: here.cwd,
      timeout,
      killSignal: 'SIGKILL',
    });
    expect([0, 'SIGKILL']).toContain(status);
    if (status !== 0) kills++;
    const [risks, runs] = await Promise.all([here.predict(), here.runs()]);
    expect(risksOfSeed, `after a kill at ${timeout} ms`).toContain(risks.stdout);
    expect(runs.map(({ state }) => state)).not.toContain('running');
  }
  await here.train();
  expect(here.files('work')).toEqual([]);
});

test('three trainings at once on a new store, two of them identical, all end well', async () => {
  const here = trainingFolder(folder());
  const results = await Promise.all(['1', '1', '2'].map((seed) => here.train(['--json', '--seed', seed])));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
  const versions = results.map((result) => summaryOf(result).version);
  expect(versions[0]).toBe(versions[1]);
  const [newest] = await here.runs();
  expect((await here.predict()).stdout).toContain(newest.version);
  expect(here.files('work')).toEqual([]);
});

test('a truncated model file is named, and training again mends the store', async () => {
  const here = trainingFolder(folder());
  const { paths } = summaryOf(await here.train(['--json']));
  const whole = await here.predict();
  writeFileSync(paths.model, readFileSync(paths.model).subarray(0, 500));
  expect(await here.predict()).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(paths.model) });
  await here.train();
  expect(await here.predict()).toEqual(whole);
});

test('a worker that runs out of memory is named, with the remedy', async () => {
  const here = trainingFolder(folder());
  const options = here.faultOptions({ kind: 'endless memory', stage: 'prepare', once: true });
  options.env.NODE_OPTIONS += ' --max-old-space-size=128';
  const message = expect.stringMatching(/ran out of memory.*max-old-space-size/);
  expect(await strokecast(here.trainArguments, options)).toMatchObject({ status: 1, stderr: message });
  expect(await here.runs()).toMatchObject([{ state: 'failed', cause: { message } }]);
});
