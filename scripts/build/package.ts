import { chmod } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';

export const NODE_BUNDLE: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // Bundled CommonJS libraries still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
};

/** The command and the library. They share chunks, which load only when a command needs them. */
export async function buildPackage(): Promise<void> {
  await build({
    ...NODE_BUNDLE,
    entryPoints: ['cli/main.ts'],
    outdir: 'dist/cli',
    splitting: true,
  });
  await chmod('dist/cli/main.js', 0o755);
}
