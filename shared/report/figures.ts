import packageJson from '../../package.json' with { type: 'json' };
import type { Cohort } from '../core/cohort.ts';
import type { Line } from '../core/line.ts';
import type { Shift } from '../drift/shift.ts';
import { type PrintedEquation, printEquation } from '../equation/print.ts';
import { columnsFor, type Described, describePredictors, shownMissing } from '../evaluate/describe.ts';
import { type Shown, shownCount } from '../evaluate/disclosure.ts';
import { describeEffects, type Effect } from '../evaluate/effects.ts';
import type { EnsembleFigures } from '../evaluate/ensemble.ts';
import type { EvaluationFigures } from '../evaluate/evaluation.ts';
import type { ShownMetrics } from '../evaluate/metrics.ts';
import type { Rival } from '../evaluate/performance.ts';
import type { Model } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';
import type { DataSummary, Estimate, Metrics, Notice } from '../results/summary.ts';

/** How the threshold was chosen: by the first of these that is set. */
export interface ThresholdRule {
  threshold?: number;
  flagShare?: number;
  sensitivity?: number;
}

/** The settings that the report puts into words. It lists the others as they are. */
export interface ReportedSettings extends ThresholdRule {
  seed: number;
  folds: number;
  impute: string;
  useMissingness: boolean;
  resampler: string;
  selector: string;
  gridSearch: boolean;
  voting: string;
}

/** How a file was read, with only its totals exact. */
export interface ShownData extends Omit<DataSummary, 'predictors' | 'followUp'> {
  predictors: { name: string; kind: string; missing: Shown }[];
  followUp?: { time: string; horizon: number; events: number; competing: Shown; censored: Shown };
}

interface ModelFigures {
  /** Goes up when a key changes its meaning or is removed. */
  format: 2;
  /** The release of strokecast that made the report. */
  release: string;
  name: string;
  version: string;
  outcome: Model['outcome'];
  threshold: number;
}

interface CommonFigures extends ModelFigures {
  file: string;
  dataHash: string;
  data: ShownData;
  warnings: Notice[];
  cohort: Described[];
  /** One for each of the model's inputs. */
  effects: Effect[];
  /** For a simple model. */
  equation?: PrintedEquation;
}

export interface TrainingFigures extends CommonFigures, EvaluationFigures {
  kind: 'training';
  settings: ReportedSettings;
  logistic: Rival;
  ensemble: EnsembleFigures;
}

export interface Overlap {
  /** False without the training table's fingerprints, or where its rows are too alike to tell patients apart. */
  checked: boolean;
  /** Rows that match a training patient; 0 unless there are more than chance explains. */
  rows: number;
  /** Whose figures the report shows: all rows', or only those of the patients who are new to the model. */
  shown: 'new' | 'all';
  /** Beside the new patients' figures, those of all rows. */
  all: ShownMetrics | null;
}

export interface ValidationFigures extends CommonFigures, EvaluationFigures {
  kind: 'validation';
  settings: { seed: number; subgroups: string[] };
  /** The model's own table, and its nested figures there. */
  training: { rows: number; events: number; metrics: Metrics };
  shift: Shift[];
  overlap: Overlap;
}

/** The figures are those of the adjusted model, cross-validated. */
export interface RecalibrationFigures extends CommonFigures, EvaluationFigures {
  kind: 'recalibration';
  settings: ThresholdRule & { seed: number };
  parent: string;
  /** What is done to the parent's log-odds. */
  adjustment: Line;
  /** The parent on the same patients. */
  before: ShownMetrics;
  /** The parent's Brier score less this version's, paired. */
  brierGain: Estimate;
}

/** What `report.json` holds. The page is made from it alone. */
export type Figures = TrainingFigures | ValidationFigures | RecalibrationFigures;

interface Subject extends Pick<CommonFigures, 'name' | 'file' | 'dataHash' | 'warnings'> {
  model: Model;
  data: DataSummary;
  cohort: Cohort;
  /** One per row of the cohort. */
  risk: Float64Array;
}

export function figuresOfModel({ version, outcome, threshold }: Model, name: string): ModelFigures {
  return { format: 2, release: packageJson.version, name, version, outcome, threshold };
}

function shownData({ predictors, followUp, ...data }: DataSummary): ShownData {
  return {
    ...data,
    predictors: predictors.map((predictor) => ({ ...predictor, missing: shownMissing(predictor.missing) })),
    followUp: followUp && {
      ...followUp,
      competing: shownCount(followUp.competing),
      censored: shownCount(followUp.censored),
    },
  };
}

/** What every report says of its model and its table. */
export function commonFigures({ model, name, file, dataHash, data, warnings, cohort, risk }: Subject): CommonFigures {
  return {
    ...figuresOfModel(model, name),
    file,
    dataHash,
    data: shownData(data),
    warnings,
    cohort: describePredictors(cohort),
    effects: describeEffects(createScorer(model), model.fields, columnsFor(model.fields, cohort), risk),
    equation: printEquation(model),
  };
}
