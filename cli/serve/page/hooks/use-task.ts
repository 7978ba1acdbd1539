import { useEffect, useRef, useState } from 'preact/hooks';

export interface Task<Result> {
  isBusy: boolean;
  /** The last result, which stays while the next is on its way. */
  result?: Result;
  error?: Error;
  /** Abandons the work under way, so that an older answer never overwrites a newer one. */
  start(work: (signal: AbortSignal) => Promise<Result>): Promise<void>;
  clear(): void;
}

export function useTask<Result>(): Task<Result> {
  const [state, setState] = useState<Pick<Task<Result>, 'isBusy' | 'result' | 'error'>>({ isBusy: false });
  const current = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  return {
    ...state,
    async start(work) {
      current.current?.abort();
      current.current = new AbortController();
      const { signal } = current.current;
      setState(({ result }) => ({ isBusy: true, result }));
      const ending = await work(signal).then(
        (result) => ({ result }),
        (error: Error) => ({ error }),
      );
      if (!signal.aborted) setState((last) => ({ ...last, ...ending, isBusy: false }));
    },
    clear() {
      current.current?.abort();
      setState({ isBusy: false });
    },
  };
}
