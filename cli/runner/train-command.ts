import { constants } from 'node:os';
import type { Summary } from '../../shared/results/summary.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { bucketOf } from '../../shared/store/open.ts';
import { toJson } from '../../shared/store/store.ts';
import type { CloudTraining } from '../cloud-train.ts';
import { checkReadable, settingsOverrides } from '../inputs.ts';
import type { JsonOptions, SettingsOptions, StoreOptions, ThreadOptions } from '../options.ts';
import { displayProgress } from './progress-display.ts';
import { summaryText } from './summary-text.ts';
import { trainLocally } from './train-locally.ts';

export type TrainOptions = SettingsOptions & StoreOptions & ThreadOptions & JsonOptions;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** The time that a stopped run has to record its ending. If it needs more, readers see that its process is gone. */
const GRACE_MS = 600;

export async function runTrain(file: string, options: TrainOptions): Promise<void> {
  const { store, name, threads } = options;
  const inCloud = bucketOf(store) !== undefined;
  const settings = await settingsOverrides(options);
  // A run outlives whoever was reading its progress.
  process.stderr.on('error', () => {});
  const display = displayProgress();
  const stop = new AbortController();
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => {
      stop.abort();
      display.finish();
      console.error(
        inCloud
          ? 'Stopped following. A run that has started goes on; "strokecast runs" shows it.'
          : 'Stopped. Run the same command again to resume.',
      );
      process.exitCode = 128 + constants.signals[signal];
      // The signal's default action does not wait for a thread that is blocked, as process.exit() would.
      setTimeout(() => process.kill(process.pid, signal), GRACE_MS).unref();
    });
  }

  const training = { store, name, settings, onProgress: display.show, signal: stop.signal };
  let summary: Summary;
  try {
    summary = await (inCloud
      ? uploadAndFollow({ ...training, file })
      : trainLocally({ ...training, table: file, threads }));
  } catch (error) {
    if (stop.signal.aborted) return;
    throw error;
  } finally {
    display.finish();
  }
  process.stdout.write(options.json ? toJson(summary) : summaryText(summary, store));
}

/** What can be refused here is refused before any patient's row leaves the machine. */
async function uploadAndFollow(training: CloudTraining): Promise<Summary> {
  checkModelName(training.name);
  await checkReadable(training.file);
  (await import('../../shared/settings/settings.ts')).parseSettings(training.settings);
  return (await import('../cloud-train.ts')).trainInCloud(training);
}
