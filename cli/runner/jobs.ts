/** An error crosses between threads as plain data, because cloning it would drop its name. */
export type Reply<Result> = { result: Result } | { error: { name: string; message: string; stack?: string } };

/** The default export of a worker entry: a file `cli/…/*worker.ts`, which `startPool` runs. */
export function serveJobs<Job, Result>(perform: (job: Job) => Promise<Result> | Result) {
  return async (job: Job): Promise<Reply<Result>> => {
    try {
      return { result: await perform(job) };
    } catch (thrown) {
      const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
      return { error: { name, message, stack } };
    }
  };
}
