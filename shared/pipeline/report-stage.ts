import { html } from 'hono/html';
import { METRIC_NAMES } from '../core/summary.ts';
import { keys } from '../store/keys.ts';
import { toJson } from '../store/store.ts';
import { handovers, type Work } from './work.ts';

/** Writes the run's report and its figures. */
export async function reportRun(work: Work): Promise<void> {
  const { model, logistic, warnings } = await work.read(handovers.evaluated);
  const { version, metrics } = model;
  const page = await html`<!doctype html><html lang="en"><meta charset="utf-8"><title>Model ${version}</title>
    <main><h1>Risk of ${model.outcome.target}</h1><p>A research tool, not a medical device.</p>
    <ul>${METRIC_NAMES.map((name) => html`<li>${name}: ${metrics[name].value.toFixed(3)}</li>`)}</ul></main></html>`;
  await work.store.write(keys.runFigures(work.runId), toJson({ version, metrics, logistic, warnings }));
  await work.store.write(keys.runReport(work.runId), String(page));
}
