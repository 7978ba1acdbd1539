import { clamp } from '../core/numbers.ts';
import type { MemberPlan } from '../ensemble/member.ts';
import { LEARNERS } from '../learners/registry.ts';
import type { HeldOutMember } from '../results/held-out.ts';
import { MAX_FITNESS_PATIENTS } from '../select/fitness.ts';
import type { SearchSettings } from '../select/selector.ts';
import type { Settings } from '../settings/settings.ts';
import type { Split } from '../splits/splits.ts';

export type Effort = Pick<MemberPlan, 'isTrial' | 'passes' | 'patience' | 'maxRows'>;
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

export const MAX_CHALLENGER_ROWS = 2000;
const SEARCHES = {
  full: { iterations: 50, maxPatients: MAX_FITNESS_PATIENTS },
  trial: { iterations: 5, maxPatients: 1200 },
};
const MAX_PASSES = { narrow: 8, wide: 4 };
const WIDE_COLUMNS = 50;
const ROWS_TO_PASS_OVER = 40_000;
const ROWS_FOR_ONE_PASS = 50_000;
const ROWS_TO_TRUST_ONE_STEP = 10_000;
const FEW_DRAWS = 4;
const VALUES_TO_DRAW = 8_000_000;

/** A cohort or a dataset. */
type Shape = Record<'groups' | 'columns', ArrayLike<unknown>>;
type Roster = Pick<Settings, 'members' | 'simple'>;

/** A member that the stack gives no prior share, beside others that have one. It must earn its weight. */
export function isChallenger(name: string, roster: Roster): boolean {
  return !LEARNERS[name].priorWeight && membersOf(roster).some((other) => LEARNERS[other].priorWeight);
}

function isWide({ columns }: Shape): boolean {
  return columns.length >= WIDE_COLUMNS;
}

/** How often a split's inner folds are drawn. The served model repeats them, so that their luck averages out. */
function passesOf({ kind }: Pick<Split, 'kind'>, shape: Shape, { repeats }: Pick<Settings, 'repeats'>): number {
  if (kind !== 'served') return 1;
  const rows = shape.groups.length;
  const most = isWide(shape) ? MAX_PASSES.wide : MAX_PASSES.narrow;
  const least = rows < ROWS_FOR_ONE_PASS ? 2 : 1;
  return repeats ?? clamp(Math.floor(ROWS_TO_PASS_OVER / rows), least, most);
}

/** How often a split's gaps are drawn: once for each pass, and a few times on a larger table, where only the last fit pays. */
export function drawsOf(split: Pick<Split, 'kind'>, shape: Shape, settings: Pick<Settings, 'repeats'>): number {
  const passes = passesOf(split, shape, settings);
  if (split.kind !== 'served' || settings.repeats) return passes;
  return clamp(
    Math.floor(VALUES_TO_DRAW / (shape.groups.length * shape.columns.length)),
    passes,
    Math.max(passes, FEW_DRAWS),
  );
}

/** A challenger gets a short trial, and one on resampled rows only a sample of them. */
export function effortOf(
  name: string,
  settings: Roster & Pick<Settings, 'repeats'>,
  split: Pick<Split, 'kind'>,
  data: Shape,
): Effort {
  const passes = passesOf(split, data, settings);
  // On a large table, stopping a step early costs no accuracy that a figure would show, but it does unsteady the flags.
  const patience = split.kind !== 'served' && data.groups.length >= ROWS_TO_TRUST_ONE_STEP ? 1 : undefined;
  if (!isChallenger(name, settings)) return { passes, patience };
  if (LEARNERS[name].learnsFrom !== 'real') return { isTrial: true, patience, maxRows: MAX_CHALLENGER_ROWS };
  return { isTrial: true, patience, passes: isWide(data) ? 1 : Math.ceil(passes / 2) };
}

/** The selector's settings. Its trial is short too, where only challengers learn from the columns that it selects. */
export function searchOf(
  settings: Roster & Pick<Settings, 'compact' | 'search'>,
): SearchSettings & { maxPatients: number } {
  const isDecisive = membersOf(settings).some(
    (name) => roleOf(name, settings).columns === 'selected' && !isChallenger(name, settings),
  );
  const { iterations, maxPatients } = isDecisive ? SEARCHES.full : SEARCHES.trial;
  return { ...settings.search, iterations: settings.search.iterations ?? iterations, maxPatients };
}
