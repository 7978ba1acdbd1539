import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFolders } from '../support/cli.ts';
import { copyOfProject, startScript } from '../support/manual.ts';

const scratch = scratchFolders();
const TSC = `node ${resolve('node_modules/typescript/bin/tsc')} --noEmit --strict --target es2022 --module nodenext`;

/** Only the installed package may answer to "strokecast" or to an import. */
const inside = (folder) => ({ PATH: `${join(folder, 'node_modules/.bin')}:${process.env.PATH}`, NODE_PATH: '' });
const run = (script, folder) => startScript(script, folder, inside(folder)).finished();

async function install(source) {
  const folder = scratch();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module", "private": true }');
  await run(`npm install --no-audit --no-fund --prefer-offline ${source}`, folder);
  cpSync(join(folder, 'node_modules/strokecast/examples'), join(folder, 'examples'), { recursive: true });
  return folder;
}

/** Stands in for the user installing these themselves. */
function lend(folder, ...packages) {
  mkdirSync(join(folder, 'node_modules/@types'), { recursive: true });
  for (const name of packages)
    symlinkSync(realpathSync(join('node_modules', name)), join(folder, 'node_modules', name));
}

const sources = {
  async 'npm pack'() {
    const project = copyOfProject(scratch());
    await run('npm pack --silent', project);
    return join(project, 'strokecast-*.tgz');
  },
  async 'a git URL'() {
    const project = copyOfProject(scratch());
    const commit = 'git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test';
    await run(`git init -q && git add -A && ${commit}`, project);
    return `git+file://${project}`;
  },
};

describe.each(Object.keys(sources))('installed from %s into an empty folder', (source) => {
  let folder: string;
  beforeAll(async () => {
    folder = await install(await sources[source]());
  });

  it('brings no other package, and the licences of what it bundles', async () => {
    expect((await run('ls node_modules', folder)).trim()).toBe('strokecast');
    const notices = readFileSync(join(folder, 'node_modules/strokecast/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['papaparse', 'zod', 'hono', '@aws-sdk/client-s3', '@smithy/core']) {
      expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
    }
    expect(existsSync(join(folder, 'node_modules/strokecast/settings.schema.json'))).toBe(true);
  });

  it('makes a sample, trains, predicts and serves', async () => {
    const output = await run('bash examples/monthly-export.sh', folder);
    expect(output).toMatch(/export-2500\.csv .* served$/m);
    expect(output.match(/^synthetic-2-\d,0\.\d+,/gm)).toHaveLength(5);
    const server = startScript('exec strokecast serve --port 0', folder, inside(folder));
    try {
      const address = await server.listening();
      expect(await run(`node examples/call-api.ts ${address} monthly`, folder)).toMatch(/risk: 0\.\d+/);
      expect(await (await fetch(address)).text()).toMatch(/<html/);
    } finally {
      await server.stop();
    }
  });

  it("type-checks and runs a user's TypeScript, with no other types installed", async () => {
    const program = `
      import { createSample, loadModel, type Settings, train } from 'strokecast';
      const settings: Settings = { folds: 3, search: { iterations: 2 }, columns: { age: { range: [0, 120] } } };
      // @ts-expect-error
      const misspelt: Settings = { flods: 3 };
      const summary = await train('export-2000.csv', { settings, name: 'typed' });
      const model = await loadModel(summary.paths.model);
      const { patients } = createSample({ rows: 2 });
      const risks: (number | null)[] = [model.explain(patients[0]).risk, model.predict(patients)[0].risk];
      console.log(typeof risks[0], risks[0] === risks[1]);`;
    writeFileSync(join(folder, 'user.ts'), program);
    expect(await run(`${TSC} user.ts && node user.ts`, folder)).toContain('number true');
    const scored = await run(`node examples/score-patients.ts .strokecast/models/typed/versions/*/model.*`, folder);
    expect(scored).toMatch(/synthetic-2-3 risk 0\.\d+.*\nmistyped .*age/);
  });

  it("synthesises the construct in a user's CDK app", async () => {
    lend(folder, 'aws-cdk-lib', 'constructs', '@types/node');
    await run(`${TSC} --types node examples/cdk-app.ts && CDK_OUTDIR=cdk.out node examples/cdk-app.ts`, folder);
    const { Resources } = JSON.parse(readFileSync(join(folder, 'cdk.out/Clinic.template.json'), 'utf8'));
    expect(Object.values(Resources).map(({ Type }) => Type)).toEqual(
      expect.arrayContaining(['AWS::StepFunctions::StateMachine', 'AWS::ApiGateway::RestApi', 'AWS::S3::Bucket']),
    );
    expect(await run('ls cdk.out/asset.*/', folder)).toContain('inference.mjs');
  });
});
