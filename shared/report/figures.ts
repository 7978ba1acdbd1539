import packageJson from '../../package.json' with { type: 'json' };
import type { Shift } from '../drift/shift.ts';
import type { Described } from '../evaluate/describe.ts';
import type { Effect } from '../evaluate/effects.ts';
import type { EnsembleFigures } from '../evaluate/ensemble.ts';
import type { Baseline, Performance } from '../evaluate/performance.ts';
import type { Subgroups } from '../evaluate/subgroups.ts';
import type { Model } from '../model/model.ts';
import type { DataSummary, Metrics, Notice } from '../results/summary.ts';

/** The settings that the report puts into words. It lists the others as they are. */
export interface ReportedSettings {
  seed: number;
  folds: number;
  impute: string;
  useMissingness: boolean;
  resampler: string;
  selector: string;
  gridSearch: boolean;
  voting: string;
  sensitivity: number;
  threshold?: number;
}

interface ModelFigures {
  /** Goes up when a key changes its meaning or is removed. */
  format: 1;
  /** The release of strokecast that made the report. */
  release: string;
  name: string;
  version: string;
  outcome: Model['outcome'];
  threshold: number;
}

export function figuresOfModel({ version, outcome, threshold }: Model, name: string): ModelFigures {
  return { format: 1, release: packageJson.version, name, version, outcome, threshold };
}

interface CommonFigures extends ModelFigures {
  file: string;
  dataHash: string;
  data: DataSummary;
  warnings: Notice[];
  cohort: Described[];
  performance: Performance;
  subgroups: Subgroups[];
  effects: Effect[];
}

export interface TrainingFigures extends CommonFigures {
  kind: 'training';
  settings: ReportedSettings;
  logistic: Baseline;
  ensemble: EnsembleFigures;
}

export interface Overlap {
  /** False without the training table's fingerprints, or where its rows are too alike to tell patients apart. */
  checked: boolean;
  /** Rows that match a training patient; 0 unless there are more than chance explains. */
  rows: number;
  /** The other rows' figures; `null` where there is no overlap, or too few patients are left. */
  without: Performance | null;
}

export interface ValidationFigures extends CommonFigures {
  kind: 'validation';
  settings: { seed: number; subgroups: string[] };
  /** The model's own table, and its nested figures there. */
  training: { rows: number; events: number; metrics: Metrics };
  shift: Shift[];
  overlap: Overlap;
}

/** What `report.json` holds. The page is made from it alone. */
export type Figures = TrainingFigures | ValidationFigures;
