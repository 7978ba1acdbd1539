import { InputError } from '../../../shared/core/errors.ts';
import { metricRows } from '../../../shared/report/monitoring/metric-rows.ts';
import { inputRows, overviewRows } from '../../../shared/report/monitoring/tables.ts';
import { verdictText } from '../../../shared/report/verdict/verdict.ts';
import type { Notice } from '../../../shared/results/summary.ts';
import { monitorModel } from '../../../shared/validation/monitor.ts';
import { recalibrateModel } from '../../../shared/validation/recalibrate.ts';
import { type CheckRequest, checkSettings } from '../../../shared/validation/request.ts';
import { validateModel } from '../../../shared/validation/validate.ts';
import { orRefusal } from '../choices/answers.ts';
import { keepingServed } from '../choices/saved.ts';
import type { Check, Figures, Refusable } from '../shown.ts';
import type { JobContext, ModelJob } from './context.ts';

/** The report has the others. */
const MAX_INPUTS_SHOWN = 5;

export interface Checked {
  check: Check;
  html?: string;
}

type Checker = (context: JobContext, job: ModelJob) => Promise<Refusable<Checked>>;

function checker(perform: (request: CheckRequest, job: ModelJob) => Promise<Checked>): Checker {
  return ({ source, store }, job) =>
    orRefusal(job.choices, async () => {
      const { name, model, choices } = job;
      const settings = await checkSettings(store, name, choices, model);
      return perform({ source, store, name, model, settings }, job);
    });
}

function tableOf([headings, ...rows]: string[][]): Figures {
  return { headings, rows };
}

function messagesOf(notices: Notice[]): string[] {
  return notices.map(({ message }) => message);
}

export const validate = checker(async (request) => {
  const { summary, figures, report } = await validateModel(request);
  const { headline, isDoubtful, answers } = verdictText(figures);
  const { version, metrics, overlap, warnings } = summary;
  const heading = overlap.metrics ? 'New patients only' : 'All rows';
  const check: Check = {
    verdict: { tone: isDoubtful ? 'warn' : 'good', text: headline },
    findings: [],
    facts: [['Checked', `Version ${version}`], ...answers],
    tables: [tableOf(metricRows({ [heading]: overlap.metrics ?? metrics }))],
    warnings: messagesOf(warnings),
    canRecalibrate: true,
  };
  return { check, html: report };
});

export const monitor = checker(async (request) => {
  const { summary, figures, report } = await monitorModel(request);
  const inputs = figures.shifts.length > 0 ? [inputRows(figures.shifts.slice(0, MAX_INPUTS_SHOWN))] : [];
  const check: Check = {
    verdict: { tone: summary.changed ? 'warn' : 'good', text: summary.verdict },
    findings: messagesOf(figures.findings),
    facts: [['Checked', `Version ${summary.version}`]],
    tables: [overviewRows(figures), ...inputs].map(tableOf),
    warnings: messagesOf(figures.notices),
    canRecalibrate: Boolean(figures.outcomes),
  };
  return { check, html: report };
});

export const recalibrate = checker(async ({ store, settings, ...request }, { as }) => {
  if (!store) throw new InputError('A new version needs a store. Start the server with --store.');
  const summary = await recalibrateModel({ ...request, store, as, settings: keepingServed(settings) });
  const { name, version, verdict, before, metrics, warnings } = summary;
  const check: Check = {
    verdict: { tone: 'plain', text: verdict },
    findings: [],
    facts: [],
    tables: [tableOf(metricRows({ Before: before, 'After, cross-validated': metrics }))],
    warnings: messagesOf(warnings),
    canRecalibrate: false,
    made: { name, version },
  };
  return { check };
});
