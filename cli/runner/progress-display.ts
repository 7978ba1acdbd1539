import { printable } from '../../shared/text/messages.ts';
import { type Progress, progressText } from '../../shared/text/progress.ts';

export interface ProgressDisplay {
  show(progress: Progress): void;
  finish(): void;
}

const CLEAR_LINE = '\r\x1b[K';

/** A line per phase. On a terminal, the last line also follows the detail as it changes. */
export function displayProgress(stream: Pick<NodeJS.WriteStream, 'write' | 'isTTY'> = process.stderr): ProgressDisplay {
  const live = stream.isTTY && process.env.TERM !== 'dumb';
  let shown: string | undefined;
  function finish(): void {
    if (live && shown) stream.write('\n');
    shown = undefined;
  }
  return {
    show(progress) {
      const { phase } = progress;
      if (phase !== shown) finish();
      if (live) stream.write(CLEAR_LINE + printable(progressText(progress)));
      else if (phase !== shown) stream.write(`${printable(phase)}\n`);
      shown = phase;
    },
    finish,
  };
}
