import { readFile } from 'node:fs/promises';
import type { App } from '../../shared/api/app.ts';
import { respond } from '../../shared/api/responses.ts';
import type { PageOptions, Workbench } from './routes/workbench.ts';

const ASSETS = [
  { route: '/', file: 'index.html', type: 'text/html' },
  { route: '/page/main.js', file: 'main.js', type: 'text/javascript' },
  { route: '/page/style.css', file: 'style.css', type: 'text/css' },
];

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The browser then refuses to parse any string as HTML, so a column's name can only ever be text.
  "require-trusted-types-for 'script'",
].join('; ');

/** Adds the page, which is no part of the API. The result stops a run that it started, and resolves when it has. */
export function mountPage(app: App, options: PageOptions): () => Promise<void> {
  for (const { route, file, type } of ASSETS) {
    app.get(route, async () => {
      const content = await readFile(new URL(`../page/${file}`, import.meta.url));
      return respond(content, `${type}; charset=utf-8`, { headers: { 'content-security-policy': POLICY } });
    });
  }

  // A server whose page nobody opens never loads the code behind it.
  let loading: Promise<Workbench> | undefined;
  app.on(['GET', 'POST'], '/page/*', async (context) => {
    loading ??= import('./routes/workbench.ts').then(({ createWorkbench }) => createWorkbench(options));
    return (await loading).app.fetch(context.req.raw, context.env);
  });
  return async () => (await loading)?.stop();
}
