import { readFile } from 'node:fs/promises';
import { hostname, userInfo } from 'node:os';

/** The process that drives a local run. */
export interface Owner {
  host: string;
  pid: number;
  /** When the process began, where the system says. It tells the process from a later one with its number. */
  birth?: string;
}

/** A run writes its progress at least this often, for readers that cannot see its process. */
export const HEARTBEAT_MS = 10_000;
const SILENCE_OF_THE_DEAD_MS = 6 * HEARTBEAT_MS;

export async function thisProcess(): Promise<Owner> {
  return { host: hostname(), pid: process.pid, birth: await birthOf(process.pid) };
}

/** Who is at work, for the log. `STROKECAST_USER` names the person behind a shared account. */
export function currentUser(): string {
  return process.env.STROKECAST_USER || `${accountName()}@${hostname()}`;
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a number that has no account.
    return `uid-${process.getuid?.()}`;
  }
}

export async function isAlive(owner: Owner, lastHeard: string): Promise<boolean> {
  if (owner.host === hostname()) {
    if (owner.birth) return owner.birth === (await birthOf(owner.pid));
    if (!exists(owner.pid)) return false;
  }
  return Math.abs(Date.now() - Date.parse(lastHeard)) < SILENCE_OF_THE_DEAD_MS;
}

/** Linux only. See proc_pid_stat(5): the state is the third field and the start time the twenty-second. */
async function birthOf(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  // A zombie has died, though its parent has not noticed yet.
  return state === 'Z' ? undefined : fields[18];
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
