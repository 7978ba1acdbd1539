import { createApp } from '../../shared/api/app.ts';
import { createMetrics } from '../../shared/api/metrics.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { bucketOf, openStore } from '../../shared/store/open.ts';
import type { RunStatus } from '../../shared/store/runs.ts';
import type { ServeOptions } from '../commands/serve.ts';
import { chosenModel } from '../inputs.ts';
import { createGuard } from './guard.ts';
import { mountPage } from './mount-page.ts';
import { listen } from './server.ts';

/** Listing a folder costs next to nothing, so a local promotion shows within a second. */
const FOLDER_REFRESH_MS = 250;

/** Serves until a signal asks it to stop, then answers the requests under way. */
export async function run(options: ServeOptions): Promise<void> {
  const guard = createGuard(options.host, options.token);
  const name = checkModelName(options.name);
  const source =
    options.model === undefined ? { store: await openStore(options.store) } : { model: await chosenModel(options) };
  const { store } = source;
  const isFolder = store !== undefined && !bucketOf(options.store);

  async function reconcileRun(status: RunStatus): Promise<RunStatus> {
    if (!store || status.state !== 'running' || !status.executionArn) return status;
    const { reconcile } = await import('../runner/reconcile.ts');
    return reconcile(store, status);
  }

  const metrics = createMetrics();
  const common = { ...source, name, reconcileRun, onPredictions: metrics.record };
  const app = createApp({
    ...common,
    onError: (error) => console.error(`strokecast: ${error.message}`),
    refreshMs: isFolder ? FOLDER_REFRESH_MS : undefined,
  });
  app.get('/metrics', metrics.respond);
  const { threads, store: location } = options;
  const stopPage = mountPage(app, { ...common, findModel: app.findModel, location, isFolder, threads });

  const stopAsked = firstSignal();
  const server = await listen(app, guard, options.port, options.host);
  console.error(`Serving ${options.model ?? `the store ${options.store}`}. Ctrl-C stops it.`);
  console.log(server.url);
  await stopAsked;
  await Promise.all([server.close(), stopPage()]);
}

/** The handlers then go, so a second signal ends the process at once. */
function firstSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
