import { type BuildResult, build } from 'esbuild';

/** The web page of `serve`: one document, one script and one style sheet. */
export function buildPage(): Promise<BuildResult> {
  return build({
    entryPoints: ['index.html', 'main.tsx', 'style.css'].map((file) => `cli/serve/page/${file}`),
    outdir: 'dist/page',
    loader: { '.html': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
    logLevel: 'warning',
  });
}
