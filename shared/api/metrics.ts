import { addCounts, noCounts, type PredictionCounts } from '../drift/counts.ts';
import type { PredictionCall } from './predictions.ts';
import { respond } from './responses.ts';

const COUNTERS: Record<keyof PredictionCounts, [name: string, help: string]> = {
  scored: ['scored', 'Patients who got a risk.'],
  flagged: ['flagged', 'Patients whose risk reached the threshold.'],
  refused: ['refused', 'Patients who could not be scored.'],
  imputed: ['imputed', 'Scored patients with a missing value.'],
  outOfRange: ['out_of_range', 'Scored patients with a number beyond the training range.'],
};

export interface Metrics {
  record(call: PredictionCall): void;
  /** The counts since the process started, in Prometheus' text format. */
  respond(): Response;
}

function label(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

export function createMetrics(): Metrics {
  const byLabels = new Map<string, PredictionCounts>();

  function linesOf(key: keyof PredictionCounts): string[] {
    const [name, help] = COUNTERS[key];
    const metric = `strokecast_patients_${name}_total`;
    const samples = [...byLabels].map(([labels, counts]) => `${metric}{${labels}} ${counts[key]}`);
    return [`# HELP ${metric} ${help}`, `# TYPE ${metric} counter`, ...samples];
  }

  return {
    record({ name, version, counts }) {
      const labels = `model=${label(name)},version=${label(version)}`;
      const total = byLabels.get(labels) ?? noCounts();
      addCounts(total, counts);
      byLabels.set(labels, total);
    },
    respond() {
      const lines = (Object.keys(COUNTERS) as (keyof PredictionCounts)[]).flatMap(linesOf);
      return respond(`${lines.join('\n')}\n`, 'text/plain; version=0.0.4; charset=utf-8');
    },
  };
}
