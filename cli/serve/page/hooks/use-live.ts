import { useEffect, useState } from 'preact/hooks';
import type { Live } from '../../shown.ts';
import { exchange } from '../requests.ts';

const RETRY_MS = 1000;
const changes = new EventTarget();

/** Brings every live part of the page up to date at once. */
export function refreshAll(): void {
  changes.dispatchEvent(new Event('change'));
}

/** What the server says at `path`, kept fresh. While it cannot be had, the last answer stays, with the trouble. */
export function useLive<Answer>(path: string): { answer?: Answer; trouble?: Error } {
  const [state, setState] = useState<{ answer?: Answer; trouble?: Error }>({});

  useEffect(() => {
    let asking: AbortController | undefined;
    let timer: number | undefined;

    function stop(): void {
      asking?.abort();
      clearTimeout(timer);
    }

    async function ask(): Promise<void> {
      stop();
      if (document.hidden) return;
      asking = new AbortController();
      const { signal } = asking;
      const next: { answer?: Answer & Live; trouble?: Error } = await exchange<Answer & Live>(path, { signal }).then(
        ({ answer }) => ({ answer, trouble: undefined }),
        (trouble) => ({ trouble }),
      );
      if (signal.aborted) return;
      setState((last) => ({ ...last, ...next }));
      const wait = next.trouble ? RETRY_MS : next.answer?.refreshMs;
      if (wait) timer = window.setTimeout(ask, wait);
    }

    ask();
    changes.addEventListener('change', ask);
    document.addEventListener('visibilitychange', ask);
    return () => {
      stop();
      changes.removeEventListener('change', ask);
      document.removeEventListener('visibilitychange', ask);
    };
  }, [path]);

  return state;
}
