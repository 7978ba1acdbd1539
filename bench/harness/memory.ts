import { readFileSync } from 'node:fs';

/** A live process's highest resident memory, on Linux. `getrusage` would count its parent's at the fork too. */
export function peakMegabytes(pid: number): number {
  if (process.platform !== 'linux') return Number.NaN;
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
}
