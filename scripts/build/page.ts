import { build } from 'esbuild';

/** The web page of `serve`: one document, one script and one style sheet. */
export async function buildPage(): Promise<void> {
  await build({
    entryPoints: ['index.html', 'main.ts', 'style.css'].map((file) => `cli/serve/page/${file}`),
    outdir: 'dist/page',
    loader: { '.html': 'copy' },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
  });
}
