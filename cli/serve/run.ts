import { createApp } from '../../shared/api/app.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { bucketOf, openStore } from '../../shared/store/open.ts';
import type { ServeOptions } from '../commands/serve.ts';
import { chosenModel, loadSettings } from '../inputs.ts';
import { createGuard } from './guard.ts';
import { addPageRoutes } from './page-routes.ts';
import { listen } from './server.ts';
import { addUploadRoute, type Upload } from './uploads.ts';

/** Listing a folder costs next to nothing, so a local promotion shows within a second. */
const FOLDER_REFRESH_MS = 250;

/** Serves until a signal asks it to stop, then answers the requests under way. */
export async function runServer(options: ServeOptions): Promise<void> {
  const guard = createGuard(options.host, options.token);
  const name = checkModelName(options.name);
  const source =
    options.model === undefined ? { store: await openStore(options.store) } : { model: await chosenModel(options) };
  // A bucket's runs belong to the cloud's workflow.
  const local = source.store !== undefined && !bucketOf(options.store);

  const onError = (error: Error): void => console.error(`strokecast: ${error.message}`);
  const { store } = source;
  const app = createApp({
    ...source,
    name,
    onError,
    refreshMs: local ? FOLDER_REFRESH_MS : undefined,
    reconcileRun: async (run) =>
      store && run.state === 'running' && run.executionArn
        ? (await import('../runner/reconcile.ts')).reconcile(store, run)
        : run,
  });
  addPageRoutes(app, { ...source, name, takesUploads: local });
  const stopTraining = local ? addUploadRoute(app, name, (upload) => trainUpload(upload, options)) : undefined;

  const stopAsked = firstSignal();
  const server = await listen(app, guard, options.port, options.host);
  console.error(`Serving ${options.model ?? `the store ${options.store}`}. Ctrl-C stops it.`);
  console.log(server.url);
  await stopAsked;
  await Promise.all([server.close(), stopTraining?.()]);
}

async function trainUpload(upload: Upload, { store, threads }: ServeOptions): Promise<unknown> {
  const { trainLocally } = await import('../runner/train-locally.ts');
  // The page does not show the stored settings, so its answers add to their lists: replacing one could let a leak in.
  const stored = await loadSettings({ store, name: upload.name });
  const { ignore = [], keep = [] } = upload.settings;
  const lists = {
    ignore: [...stored.ignore.filter((column) => !keep.includes(column)), ...ignore],
    keep: [...stored.keep.filter((column) => !ignore.includes(column)), ...keep],
  };
  return trainLocally({ ...upload, settings: { ...upload.settings, ...lists }, store, threads });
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
