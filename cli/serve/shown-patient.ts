import type { Standing } from './shown.ts';

// What the server sends the page about one patient: the form, the risk and its charts.

export interface FormField {
  name: string;
  label: string;
  hint?: string;
  levels?: string[];
  isSigned: boolean;
}

export interface PatientForm {
  main: FormField[];
  /** The fields that matter less, where there are many. */
  more: FormField[];
}

/** `from` and `to` are shares of the chart's width. */
export interface Bar {
  label: string;
  value: string;
  figure: string;
  from: number;
  to: number;
  tone: 'up' | 'down' | 'plain';
}

export interface BarChart {
  /** Where the line of reference is. */
  mark: number;
  bars: Bar[];
  /** A shorter list, where there are many. */
  few?: Bar[];
  caption: string;
}

export interface Tick {
  at: number;
  text: string;
}

/** Positions are shares of the chart's width and height, from its lower left corner. */
export interface LineChart {
  points: { x: number; y: number; low: number; high: number }[];
  patient?: { x: number; y: number };
  threshold: number;
  xTicks: Tick[];
  yTicks: Tick[];
  caption: string;
}

export type Curve = { field: string } & ({ line: LineChart } | { levels: BarChart });

export interface PatientResult {
  title: string;
  risk: string;
  interval?: string;
  flag: Standing;
  threshold: string;
  warnings: string[];
  contributions: BarChart;
  curve: Curve;
}
