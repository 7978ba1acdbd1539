import { readFile } from 'node:fs/promises';
import type { App } from '../../shared/api/app.ts';
import { Problem, respond, respondJson, respondReport } from '../../shared/api/responses.ts';
import type { Model } from '../../shared/model/model.ts';
import { describeVersions, type ListedVersion, listModelNames } from '../../shared/registry/catalogue.ts';
import { keys } from '../../shared/store/keys.ts';
import { isValidName } from '../../shared/store/names.ts';
import type { Store } from '../../shared/store/store.ts';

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

export type ShownVersion = Pick<
  ListedVersion,
  'version' | 'state' | 'heldBack' | 'file' | 'uploadedAt' | 'training'
> & {
  auc: Model['metrics']['auc'];
};

/** What the page needs to know of one model name and of the server. */
export interface Overview {
  name: string;
  names: string[];
  served: string | null;
  versions: ShownVersion[];
  hasStore: boolean;
  takesUploads: boolean;
}

export interface PageOptions {
  name: string;
  store?: Store;
  model?: Model;
  takesUploads: boolean;
}

/** The page and what it reads. These routes are `serve`'s alone, and no part of the API. */
export function addPageRoutes(app: App, options: PageOptions): void {
  for (const { route, file, type } of ASSETS) {
    app.get(route, async () => {
      const content = await readFile(new URL(`../page/${file}`, import.meta.url));
      return respond(content, `${type}; charset=utf-8`, { headers: { 'content-security-policy': POLICY } });
    });
  }

  app.get('/page/overview', async ({ req }) => respondJson(await overview(options, req.query('model'))));

  async function stored(parts: string[], key: string): Promise<Uint8Array> {
    const content = parts.every(isValidName) && (await options.store?.read(key));
    if (!content) throw new Problem(404, 'The store has no such file.');
    return content;
  }

  app.get('/page/summaries/:run', async ({ req }) => {
    const run = req.param('run');
    return respond(await stored([run], keys.summary(run)), 'application/json');
  });

  // Unlike the API's, this opens the report of a version that was held back: a person must read it to decide.
  app.get('/page/reports/:name/:version', async ({ req }) => {
    const { name, version } = req.param();
    return respondReport(await stored([name, version], keys.report(name, version)));
  });
}

async function overview({ name: ownName, store, model, takesUploads }: PageOptions, asked?: string): Promise<Overview> {
  if (!store) {
    const served = model?.version ?? null;
    return { name: ownName, names: [ownName], served, versions: [], hasStore: false, takesUploads };
  }
  const names = await listModelNames(store);
  const name = asked || (names.length === 0 || names.includes(ownName) ? ownName : names[0]);
  const versions = (await describeVersions(store, name)).map(
    ({ version, state, heldBack, file, uploadedAt, training, metrics }): ShownVersion => {
      return { version, state, heldBack, file, uploadedAt, training, auc: metrics.auc };
    },
  );
  const served = versions.find(({ state }) => state === 'served')?.version ?? null;
  return { name, names: [...new Set([...names, name])], served, versions, hasStore: true, takesUploads };
}
