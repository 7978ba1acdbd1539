import { readdirSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { NODE_BUNDLE } from './package.ts';

const LAMBDA_BUNDLE: BuildOptions = {
  ...NODE_BUNDLE,
  splitting: true,
  // The SDK's ES modules can be cut down to the commands in use; its CommonJS build cannot.
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  outExtension: { '.js': '.mjs' },
};

/** Each folder of dist/functions is one Lambda asset, whose handlers share their chunks. */
export async function buildFunctions(): Promise<void> {
  const stages = readdirSync('functions/stages').map((file) => `functions/stages/${file}`);
  await Promise.all([
    build({ ...LAMBDA_BUNDLE, entryPoints: stages, outdir: 'dist/functions/stages' }),
    build({
      ...LAMBDA_BUNDLE,
      entryPoints: ['functions/trigger/starter.ts', 'functions/trigger/closer.ts'],
      outdir: 'dist/functions/trigger',
    }),
    // Only here is start-up time worth more than readable names in a stack trace.
    build({
      ...LAMBDA_BUNDLE,
      entryPoints: ['functions/inference.ts'],
      outdir: 'dist/functions/inference',
      minify: true,
    }),
    build({ ...NODE_BUNDLE, entryPoints: ['infra/index.ts'], outdir: 'dist/infra', packages: 'external', banner: {} }),
  ]);
}
