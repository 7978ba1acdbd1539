import { METRIC_NAMES, type Metrics } from '../../results/summary.ts';
import { withInterval } from '../../text/figures.ts';
import { METRICS } from '../metrics.ts';

/** Sets of figures side by side, each under its heading, as rows of text. */
export function metricRows(columns: Record<string, Metrics>): string[][] {
  const rows = METRIC_NAMES.map((name) => {
    const { label, format } = METRICS[name];
    return [label, ...Object.values(columns).map((metrics) => withInterval(metrics[name], format))];
  });
  return [['With 95% intervals', ...Object.keys(columns)], ...rows];
}
