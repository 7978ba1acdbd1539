import { readdirSync } from 'node:fs';
import { chmod } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';

/** Translations are half of zod, and every thread and every cold start would parse them. */
const zodInEnglish: Plugin = {
  name: 'zod-in-english',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

export const NODE_BUNDLE: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node26',
  // Bundled CommonJS libraries still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  plugins: [zodInEnglish],
  metafile: true,
  logLevel: 'warning',
};

const interpreterWithoutAws: Plugin = {
  name: 'interpreter-without-aws',
  setup(bundler) {
    bundler.onResolve({ filter: /^(@aws-sdk\/|asl-validator$)/ }, ({ importer }) =>
      importer.includes('aws-local-stepfunctions') ? { path: resolve('cli/runner/no-aws.ts') } : undefined,
    );
  },
};

/** The command, the library and their workers. They share chunks, which load only when they are needed. */
export async function buildPackage(): Promise<BuildResult> {
  const workers = readdirSync('cli', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('worker.ts'),
  );
  const result = await build({
    ...NODE_BUNDLE,
    entryPoints: [
      { in: 'cli/main.ts', out: 'cli/main' },
      { in: 'library/index.ts', out: 'index' },
      ...workers.map((file) => ({ in: join('cli', file), out: `cli/${basename(file, '.ts')}` })),
      // Tinypool starts its threads from this path, beside the chunk that holds it.
      { in: fileURLToPath(new URL('entry/worker.js', import.meta.resolve('tinypool'))), out: 'cli/entry/worker' },
    ],
    outdir: 'dist',
    chunkNames: 'cli/[name]-[hash]',
    splitting: true,
    plugins: [zodInEnglish, interpreterWithoutAws],
  });
  await chmod('dist/cli/main.js', 0o755);
  return result;
}
