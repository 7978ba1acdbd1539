import { join } from 'node:path';
import type { Settings } from '../../shared/settings/settings.ts';
import { bucketOf, openStore } from '../../shared/store/open.ts';
import { type Store, toJson } from '../../shared/store/store.ts';
import type { StudyTable } from '../../shared/studies/reproduce.ts';
import type { Job, Runner } from '../../shared/studies/tasks.ts';
import { readCohort } from '../../shared/table/read-cohort.ts';
import { DEFAULT_STORE } from '../defaults.ts';
import { fileSource } from '../inputs.ts';
import type { JsonOptions, SettingsOptions, StoreOptions, ThreadOptions } from '../options.ts';
import { startPool } from '../runner/pool.ts';
import { displayProgress } from '../runner/progress-display.ts';
import { alignColumns, printResult, sections } from '../terminal.ts';

export type StudyOptions = SettingsOptions & StoreOptions & ThreadOptions & JsonOptions & { out?: string };

const PHASES: Record<Job['task'], string> = {
  reproduceFold: "Running the paper's methods",
  prepareComparedFold: 'Preparing the folds and selecting columns',
  scoreLearner: 'Training',
};

export async function readTable(file: string, settings: Settings): Promise<StudyTable> {
  const { cohort, data, warnings } = await readCohort(await fileSource(file), settings);
  return { file, cohort, data, warnings };
}

/** Gives a study a pool of threads, and shows how far its jobs have got. */
export async function onThreads<Result>(threads: number, study: (run: Runner) => Promise<Result>): Promise<Result> {
  const pool = startPool<Job, never>('study-worker', threads);
  const display = displayProgress();
  let [given, done, isOver] = [0, 0, false];
  try {
    return await study(async (job) => {
      if (given === done) [given, done] = [0, 0];
      const show = (): void => display.show({ phase: PHASES[job.task], detail: `${done} of ${given} tasks done` });
      given++;
      show();
      const result = await pool.run(job);
      done++;
      if (!isOver) show();
      return result;
    });
  } finally {
    isOver = true;
    display.finish();
    await pool.close();
  }
}

/** A page is opened in a browser, so it stays on this machine when the store is a bucket. */
export function openFolder({ out, store }: StudyOptions, name: string): Promise<Store> {
  return openStore(out ?? join(bucketOf(store) ? DEFAULT_STORE : store, 'studies', name));
}

export interface Findings {
  figures: object;
  page: string;
  /** Sections of lines that are already printable. */
  text: string[][];
}

export async function publish(folder: Store, { figures, page, text }: Findings, options: JsonOptions): Promise<void> {
  await Promise.all([folder.write('report.html', page), folder.write('report.json', toJson(figures))]);
  const paths = { report: folder.locate('report.html'), figures: folder.locate('report.json') };
  printResult(options, { ...figures, paths }, () => sections(...text, alignColumns([['Report', paths.report]])));
}
