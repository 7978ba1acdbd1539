import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import { predictionSchema } from '../../shared/predict/prediction.ts';
import { type Schema, typeOf } from './settings-type.ts';

const ENTRIES = ['library/index.d.ts', 'infra/index.d.ts'];
const IMPORT = /(?<=\bfrom |\bimport\(|^import )['"]([^'"]+)['"]/gm;
/** The only packages that a user of the declarations has installed. */
const PEER = /^(aws-cdk-lib|constructs)(\/|$)/;

/** Writes the declarations that the public entries reach, and no others, to dist/types. */
export async function buildTypes(): Promise<void> {
  await mkdir('dist', { recursive: true });
  const emitted = await mkdtemp('dist/emitted-');
  await emitDeclarations(emitted);
  const fromSchemas = await schemaDeclarations();
  const files = new Set(ENTRIES.map((entry) => join(entry)));
  for (const file of files) {
    const text = fromSchemas.get(file) ?? (await readFile(join(emitted, file), 'utf8'));
    const published = text.replace(IMPORT, (quoted, imported: string) => {
      if (PEER.test(imported)) return quoted;
      if (!imported.startsWith('.')) throw new Error(`The public types need ${imported}, through ${file}.`);
      files.add(join(dirname(file), imported.replace(/\.ts$/, '.d.ts')));
      return `'${imported.replace(/\.ts$/, '.js')}'`;
    });
    await mkdir(join('dist/types', dirname(file)), { recursive: true });
    await writeFile(join('dist/types', file), published);
  }
  await rm(emitted, { recursive: true });
}

/** Checking is left to `npm run check`, so that an install only has to bundle. */
async function emitDeclarations(folder: string): Promise<void> {
  const project = {
    extends: '../../tsconfig.json',
    compilerOptions: {
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      rootDir: '../..',
      outDir: '.',
    },
    include: ENTRIES.map((entry) => `../../${entry.replace('.d.ts', '.ts')}`),
  };
  await writeFile(join(folder, 'tsconfig.json'), JSON.stringify(project));
  await promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '--project', folder]).catch(
    (error) => {
      throw new Error(`The declarations could not be written:\n${error.stdout}${error.stderr}`);
    },
  );
}

/** Types that zod defines are written out, so that users need not install it. */
async function schemaDeclarations(): Promise<Map<string, string>> {
  const settings = JSON.parse(await readFile('settings.schema.json', 'utf8'));
  const prediction = z.toJSONSchema(predictionSchema) as Schema;
  return new Map([
    [join('shared/settings/settings.d.ts'), `export type SettingsInput = ${typeOf(settings)};\n`],
    [join('shared/predict/prediction.d.ts'), `export type Prediction = ${typeOf(prediction)};\n`],
  ]);
}
