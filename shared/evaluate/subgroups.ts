import type { Cohort, Field } from '../core/cohort.ts';
import { mean, quantile, sum, take } from '../core/numbers.ts';
import type { Metrics } from '../results/summary.ts';
import { sortedValues } from '../table/columns/ranges.ts';
import { nameKey } from '../table/words.ts';
import { countPatients, edgesReached, FEWEST_RESAMPLES, resamplePatients } from './bootstrap.ts';
import { rounded } from './describe.ts';
import { blurSmallCounts, type Count, FEWEST_PATIENTS } from './disclosure.ts';
import { hasEnoughOfEach, measureMetrics, type Scored, scoredRows } from './metrics.ts';

export interface Subgroup {
  label: string;
  rows: number;
  events: Count;
  meanRisk: number;
  /** `null` where fewer than ten patients had the event, or fewer than ten did not. */
  metrics: Metrics | null;
}

export interface Subgroups {
  column: string;
  groups: Subgroup[];
}

interface Part {
  label: string;
  rows: number[];
}

const SEX = /^(patient ?|is ?)?(sex|gender|male|female)( at birth| code)?$/;
const AGE = /^(patient ?|baseline ?)?age( ?\(?(in )?(years?|yrs?|y|group|band|category|at .*)\)?)?$/;
const AGE_EDGES = [45, 65, 75];
const MOST_VALUES = 6;

/** Usual age bands where they split the cohort; otherwise each value of a short scale, or thirds. */
function bandsOf(name: string, column: Float64Array): { labels: string[]; edges: number[] } {
  const sorted = sortedValues(column);
  const distinct = [...new Set(sorted)];
  if (distinct.length <= MOST_VALUES) return { labels: distinct.map(String), edges: distinct.slice(1) };
  const [low, high] = [quantile(sorted, 0.1), quantile(sorted, 0.9)];
  const usual = AGE.test(nameKey(name)) && AGE_EDGES.some((edge) => low < edge && edge < high);
  const edges = usual ? AGE_EDGES : [...new Set([1, 2].map((third) => rounded(quantile(sorted, third / 3))))];
  const between = edges.slice(1).map((edge, band) => `${edges[band]} to under ${edge}`);
  return { labels: [`under ${edges[0]}`, ...between, `${edges.at(-1)} and over`], edges };
}

function partsOf(field: Field, column: Float64Array): Part[] {
  const { labels, edges } =
    field.kind === 'category' ? { labels: field.levels, edges: undefined } : bandsOf(field.name, column);
  const parts = [...labels, '(missing)'].map((label): Part => ({ label, rows: [] }));
  column.forEach((value, row) => {
    const part = Number.isNaN(value) ? labels.length : edges ? edgesReached(edges, value) : value;
    parts[part].rows.push(row);
  });
  return parts.filter((part) => part.rows.length > 0);
}

/** A tiny group is joined to others, not left out: the totals would give its outcomes back. */
function poolTinyParts(parts: Part[], groups: Int32Array): Part[] {
  const isTiny = (rows: number[]): boolean => countPatients(take(groups, rows)) < FEWEST_PATIENTS;
  const tiny = new Set(parts.filter((part) => isTiny(part.rows)));
  const kept = parts.filter((part) => !tiny.has(part));
  const rows = [...tiny].flatMap((part) => part.rows);
  if (rows.length === 0 || kept.length === 0) return kept;
  if (!isTiny(rows)) return [...kept, { label: '(rare values)', rows }];
  const largest = kept.reduce((a, b) => (b.rows.length > a.rows.length ? b : a));
  const joined = { label: `${largest.label} (and rare values)`, rows: largest.rows.concat(rows) };
  return kept.map((part) => (part === largest ? joined : part));
}

/** Performance by sex and age band, where the table has them, and by each column that is named. */
export function assessSubgroups(
  scored: Scored,
  { fields, columns, strata }: Cohort,
  settings: { subgroups: string[]; seed: number },
): Subgroups[] {
  const named = settings.subgroups.map(nameKey);
  const allColumns = [...columns, ...(strata?.columns ?? [])];
  return [...fields, ...(strata?.fields ?? [])].flatMap((field, index) => {
    const name = nameKey(field.name);
    if (!SEX.test(name) && !AGE.test(name) && !named.includes(name)) return [];
    const parts = poolTinyParts(partsOf(field, allColumns[index]), scored.groups);
    const members = parts.map((part) => scoredRows(scored, part.rows));
    const events = blurSmallCounts(members.map((group) => sum(group.outcome)));
    const groups = members.map((group, part) => ({
      label: parts[part].label,
      rows: group.outcome.length,
      events: events[part],
      meanRisk: mean(group.risk),
      metrics: hasEnoughOfEach(group)
        ? measureMetrics(group, resamplePatients(group.groups, settings.seed, FEWEST_RESAMPLES)).metrics
        : null,
    }));
    return groups.length > 0 ? [{ column: field.name, groups }] : [];
  });
}
