import type { Hono } from 'hono';
import { respondJson } from '../../../shared/api/responses.ts';
import { describeVersions, listModelNames } from '../../../shared/registry/catalogue.ts';
import { listRuns } from '../../../shared/store/runs.ts';
import type { Store } from '../../../shared/store/store.ts';
import { quoted } from '../../../shared/text/messages.ts';
import type { Overview } from '../shown.ts';
import { showRun } from '../views/runs.ts';
import { aboutVersion, refreshMsOf, replacedVersion, showChoice, showVersion } from '../views/versions.ts';
import type { PageOptions } from './workbench.ts';

const MAX_RUNS_SHOWN = 20;

export function addOverviewRoute(app: Hono, options: PageOptions): void {
  const { name, store, model } = options;
  app.get('/overview', async ({ req }) => {
    const asked = req.query('model');
    const overview: Overview = store
      ? await storeOverview(store, options, asked)
      : {
          name,
          names: [name],
          served: model && { version: model.version, about: aboutVersion(name, model) },
          versions: [],
          log: [],
          runs: [],
          source: 'file',
        };
    const isMistaken = asked && asked !== overview.name;
    const mistake = isMistaken ? `There is no model named ${quoted([asked])}.` : undefined;
    return respondJson({ ...overview, mistake });
  });
}

async function nameToShow(store: Store, names: string[], ownName: string, asked?: string): Promise<string> {
  // A model whose first run is under way has no version yet.
  if (asked && (names.includes(asked) || (await listRuns(store, { name: asked, limit: 1 })).length > 0)) return asked;
  return names.length === 0 || names.includes(ownName) || asked === ownName ? ownName : names[0];
}

async function storeOverview(store: Store, options: PageOptions, asked?: string): Promise<Overview> {
  const names = await listModelNames(store);
  const name = await nameToShow(store, names, options.name, asked);
  const [versions, stored] = await Promise.all([
    describeVersions(store, name),
    listRuns(store, { name, limit: MAX_RUNS_SHOWN }),
  ]);
  const runs = await Promise.all(stored.map(options.reconcileRun));
  const log = versions.flatMap((version) => version.log).sort((a, b) => a.number - b.number);
  const served = versions.find(({ state }) => state === 'served');
  return {
    name,
    names,
    served: served && { version: served.version, about: aboutVersion(name, served), replaced: replacedVersion(log) },
    versions: versions.map(showVersion),
    log: log.map(showChoice).reverse(),
    runs: runs.map(showRun),
    source: options.isFolder ? 'folder' : 'bucket',
    refreshMs: refreshMsOf(options),
  };
}
