import { printable } from '../terminal.ts';

export interface ProgressDisplay {
  /** Takes a phase in words, and after a comma its detail. */
  show(progress: string): void;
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
      const [phase] = progress.split(',');
      if (phase !== shown) finish();
      if (live) stream.write(CLEAR_LINE + printable(progress));
      else if (phase !== shown) stream.write(`${printable(phase)}\n`);
      shown = phase;
    },
    finish,
  };
}
