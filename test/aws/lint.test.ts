import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { scratchFolders } from '../support/cli.ts';
import { emulatorPython } from './support/moto.ts';
import { EVERY_OPTION, synthesise } from './support/template.ts';

const folder = scratchFolders();

it.skipIf(process.env.AWS_ENDPOINT_URL).each([
  ['IAM', {}],
  ['every option', EVERY_OPTION],
])('cfn-lint passes the template with %s', (_, context) => {
  const cfnLint = ['-c', 'from cfnlint.runner import main; main()', synthesise(folder(), context).path];
  expect(spawnSync(emulatorPython(), cfnLint, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});
