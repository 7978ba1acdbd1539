import { LEARNERS } from '../learners/registry.ts';
import type { HeldOutMember } from '../results/held-out.ts';
import type { Settings } from '../settings/settings.ts';

export type Role = Pick<HeldOutMember, 'rows' | 'columns'>;

/** The members that a run trains. */
export function membersOf({ members, simple }: Pick<Settings, 'members' | 'simple'>): string[] {
  return simple ? ['splines'] : members;
}

/** The rows and columns that a member learns from. */
export function roleOf(name: string, { compact }: Pick<Settings, 'compact'>): Role {
  const rows = LEARNERS[name].learnsFrom;
  return { rows, columns: rows === 'oversampled' || compact ? 'selected' : 'all' };
}
