import { enableCompileCache } from 'node:module';
import { constants } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../../shared/core/errors.ts';
import type { Summary } from '../../shared/results/summary.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { bucketOf } from '../../shared/store/open.ts';
import { checkReadable, settingsOverrides } from '../inputs.ts';
import type { JsonOptions, SettingsOptions, StoreOptions, ThreadOptions } from '../options.ts';
import { displayProgress } from '../runner/progress-display.ts';
import { summaryText } from '../runner/summary-text.ts';
import { trainLocally } from '../runner/train-locally.ts';
import { printResult } from '../terminal.ts';
import type { CloudTraining } from './in-cloud.ts';

type TrainOptions = SettingsOptions & StoreOptions & ThreadOptions & JsonOptions;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** The time that a stopped run has to record its ending. If it needs more, readers see that its process is gone. */
const GRACE_MS = 600;

export async function run(file: string, options: TrainOptions, command: Command): Promise<void> {
  // This spares every later run's threads from compiling the same code.
  enableCompileCache();
  const { store, name, threads } = options;
  const inCloud = bucketOf(store) !== undefined;
  if (inCloud && command.getOptionValueSource('threads') === 'cli') {
    throw new InputError("A run in the cloud uses the stack's concurrency, and no threads here. Leave out --threads.");
  }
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

  const training = { store, name, settings, signal: stop.signal };
  let summary: Summary;
  try {
    summary = await (inCloud
      ? uploadAndFollow({ ...training, file, onProgress: display.show })
      : trainLocally({ ...training, table: file, threads, onProgress: (_, step) => display.show(step) }));
  } catch (error) {
    if (stop.signal.aborted) return;
    throw error;
  } finally {
    display.finish();
  }
  printResult(options, summary, () => summaryText(summary, store));
}

/** What can be refused here is refused before any patient's row leaves the machine. */
async function uploadAndFollow(training: CloudTraining): Promise<Summary> {
  checkModelName(training.name);
  await checkReadable(training.file);
  (await import('../../shared/settings/settings.ts')).parseSettings(training.settings);
  return (await import('./in-cloud.ts')).trainInCloud(training);
}
