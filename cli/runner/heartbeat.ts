import { HEARTBEAT_MS } from '../../shared/store/owner.ts';
import { writeProgress } from '../../shared/store/runs.ts';
import type { Store } from '../../shared/store/store.ts';
import { type Progress, progressText } from '../../shared/text/progress.ts';

const TICK_MS = 500;

export interface Heartbeat {
  /** Writes the latest progress, and no more after it. */
  stop(): Promise<void>;
}

/** Keeps a run's stored progress fresh. A write that fails is let go: the stages will meet the same fault and say so. */
export function startHeartbeat(store: Store, runId: string, progress: () => Progress): Heartbeat {
  let written = { text: '', at: 0 };
  let writing = Promise.resolve();
  function tick(): Promise<void> {
    const step = progress();
    const text = progressText(step);
    if (text === written.text && Date.now() - written.at < HEARTBEAT_MS) return writing;
    written = { text, at: Date.now() };
    writing = writing.then(() => writeProgress(store, runId, step)).catch(() => {});
    return writing;
  }
  const timer = setInterval(tick, TICK_MS);
  return {
    stop() {
      clearInterval(timer);
      return tick();
    },
  };
}
