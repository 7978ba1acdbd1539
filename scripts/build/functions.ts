import { readdirSync } from 'node:fs';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';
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

/** Importing one of Node's modules reads each of its exports, which loads the parts that Node meant to put off. */
const lazyNodeModules: Plugin = {
  name: 'lazy-node-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'lazy', sideEffects: false }));
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/** Each folder of dist/functions is one Lambda asset, whose handlers share their chunks. */
export function buildFunctions(): Promise<BuildResult[]> {
  const stages = readdirSync('functions/stages').map((file) => `functions/stages/${file}`);
  return Promise.all([
    build({ ...LAMBDA_BUNDLE, entryPoints: stages, outdir: 'dist/functions/stages' }),
    build({
      ...LAMBDA_BUNDLE,
      entryPoints: ['functions/trigger/starter.ts', 'functions/trigger/closer.ts', 'functions/batch/batch.ts'],
      entryNames: '[name]',
      outdir: 'dist/functions/trigger',
    }),
    build({
      ...LAMBDA_BUNDLE,
      entryPoints: ['functions/inference/inference.ts'],
      outdir: 'dist/functions/inference',
      plugins: [lazyNodeModules],
      banner: {},
      minify: true,
      inject: ['functions/inference/buffered-fetch.ts'],
    }),
    build({ ...NODE_BUNDLE, entryPoints: ['infra/index.ts'], outdir: 'dist/infra', packages: 'external', banner: {} }),
  ]);
}
