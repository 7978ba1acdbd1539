import type { SettingsInput } from '../../shared/settings/settings.ts';

// What the server sends the page. Every figure arrives in words, so the browser holds no rule of its own.

/** A model's settings as its user wrote or picked them, without defaults. */
export type Choices = SettingsInput;

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export interface Standing {
  tone: Tone;
  text: string;
}

export type Fact = [label: string, text: string];

/** The first cell of a row is its heading. */
export interface Figures {
  headings: string[];
  rows: string[][];
}

/** A warning or a refusal. Each answer holds the whole choices that result from it. */
export interface Finding {
  message: string;
  question?: string;
  answers: { label: string; choices: Choices }[];
}

/** An answer that can change. The page asks again after this long, or never if it is absent. */
export interface Live {
  refreshMs?: number;
}

export interface ShownVersion {
  version: string;
  isServed: boolean;
  standing: Standing;
  file: string;
  uploadedAt: string;
  cohort: string;
  auc: string;
}

export interface ShownChoice {
  number: number;
  version: string;
  at: string;
  by: string;
  reason: string;
  overruled?: string;
}

export interface ShownRun extends Live {
  id: string;
  name: string;
  file: string;
  startedAt: string;
  state: 'running' | 'succeeded' | 'failed';
  standing: Standing;
  /** The stage that is under way, or why the run failed. */
  detail?: string;
  version?: string;
  result?: { findings: string[] };
}

export interface Overview extends Live {
  name: string;
  names: string[];
  /** Says so where the address names a model that does not exist. */
  mistake?: string;
  served?: { version: string; about: string; replaced?: string };
  versions: ShownVersion[];
  /** Newest first. */
  log: ShownChoice[];
  runs: ShownRun[];
  /** A bucket's runs belong to the cloud, and a model file has no versions. */
  source: 'folder' | 'bucket' | 'file';
}

/** One version beside the served one. */
export interface Comparison extends Live {
  standing: Standing;
  served: string | null;
  /** For the served version, the one that it replaced. */
  replaced?: string;
  figures: Figures;
  /** How to read the figures. */
  note: string;
  /** What speaks against serving it. */
  objections: string[];
  changes: string[];
}

export interface FileColumn {
  name: string;
  /** Its values, where there are few. */
  values?: string[];
}

export interface InspectedColumn extends FileColumn {
  isLeftOut: boolean;
  /** Whether it is the outcome, the site or the like. */
  hasRole: boolean;
  /** What becomes of it, and what it holds. */
  reading: string;
  detail?: string;
}

export interface InspectionRequest {
  /** Absent for the server to find the model that the file belongs to. */
  name?: string;
  choices: Choices;
  /** Whether to start from the choices that are saved under that name, where they fit the file. */
  recall: boolean;
}

export interface Inspection {
  name: string;
  choices: Choices;
  /** How the file stands to that model. */
  relation: Standing;
  hasServed: boolean;
  /** A name that no model has. */
  freeName: string;
  columns: InspectedColumn[];
  /** The outcome as it was read, which may be a default. */
  outcome?: { target: string; positive?: string };
  refusal?: Finding;
  facts: Fact[];
  findings: Finding[];
  /** Why the gate would hold the model back. */
  clashes: Finding[];
}

export interface ScoredFile {
  standing: Standing;
  fileName: string;
  facts: Fact[];
  notices: string[];
  failures?: Figures & { caption: string };
}

/** What validating, monitoring or recalibrating found. */
export interface Check {
  verdict: Standing;
  findings: string[];
  facts: Fact[];
  tables: Figures[];
  warnings: string[];
  /** The address of its report. */
  report?: string;
  canRecalibrate: boolean;
  /** The version that it made. */
  made?: { name: string; version: string };
}

/** A job on a file may stop at something that a choice can settle. */
export type Refusable<Result> = Result | { refusal: Finding };

/** A file to check a model on: its columns, and the choices to begin with. */
export interface CheckPlan {
  columns: FileColumn[];
  choices: Choices;
  hasFollowUp: boolean;
}
