import { previewGate } from '../../../shared/registry/preview.ts';
import type { Notice } from '../../../shared/results/summary.ts';
import { parseSettings } from '../../../shared/settings/settings.ts';
import type { Store } from '../../../shared/store/store.ts';
import { inspectTable, readingFacts } from '../../../shared/table/inspect.ts';
import { DEFAULT_TARGET, type TableSource } from '../../../shared/table/read-cohort.ts';
import { quoted } from '../../../shared/text/messages.ts';
import { findingOf } from '../choices/answers.ts';
import { type Belonging, belongingOf, freeName, takenNames } from '../choices/belonging.ts';
import { namedColumns, renameColumns, spellingIn, withoutTable } from '../choices/columns.ts';
import { SAMPLE } from '../choices/sample.ts';
import type { Choices, Finding, Inspection, InspectionRequest } from '../shown.ts';
import { isSameMatter, showColumns, showRelation } from '../views/inspection.ts';
import type { JobContext } from './context.ts';

interface InspectionJob extends InspectionRequest {
  /** The model that the page shows, and the server's own. */
  shown: string;
  ownName: string;
}

/** The model that the user named, or else the first whose table this is, or else a new one. */
async function findModel(store: Store, source: TableSource, job: InspectionJob, taken: string[]): Promise<Belonging> {
  const judge = (name: string): Promise<Belonging> => belongingOf(store, name, source, job.choices.encoding);
  if (job.name !== undefined) return judge(job.name);
  for (const name of new Set([job.shown, job.ownName, ...taken])) {
    // Real patients may have the sample's columns.
    if (name === SAMPLE.name && source.name !== SAMPLE.file) continue;
    const belonging = await judge(name);
    if (belonging.kind === 'same-table') return belonging;
  }
  const own = await judge(job.ownName);
  return own.kind === 'unused' ? own : judge(freeName(source.name, taken));
}

/** A column that has gone may only have been renamed, so a choice about it is never dropped unasked. */
function refusalOf(notice: Notice, choices: Choices, names: string[]): Finding {
  const spelt = spellingIn(names);
  const finding = findingOf(notice, choices);
  const gone = namedColumns(choices).filter((name) => !spelt(name));
  if (gone.length === 0) return finding;
  const forget = { label: `Forget the choices about ${quoted(gone)}`, choices: renameColumns(choices, spelt) };
  return { ...finding, answers: [...finding.answers, forget] };
}

export async function inspect(context: JobContext, job: InspectionJob): Promise<Inspection> {
  const { source, store } = context as Required<JobContext>;
  const taken = await takenNames(store);
  const belonging = await findModel(store, source, job, taken);
  const { name, saved, kind, hasServed } = belonging;
  const recalled = kind === 'other-table' ? withoutTable(saved) : saved;
  const asked = job.recall ? { ...job.choices, ...recalled } : job.choices;

  const settings = parseSettings(asked);
  const { columns, read, refusal } = await inspectTable(source, settings);
  const names = columns.map((column) => column.name);
  const spelt = spellingIn(names);
  const choices = renameColumns(asked, (column) => spelt(column) ?? column);

  const warnings = read?.warnings ?? [];
  const held = read ? await previewGate(store, name, read, settings) : [];
  // Where the gate and the audit speak of one thing, the audit has the evidence and the question.
  const clashes = held.map((clash) => warnings.find((warning) => isSameMatter(warning, clash)) ?? clash);
  const findings = warnings.filter((warning) => !clashes.includes(warning));
  const questionsFirst = findings.toSorted((a, b) => Number(!a.answers) - Number(!b.answers));
  const target = spelt(settings.target ?? DEFAULT_TARGET);
  return {
    name,
    choices,
    relation: showRelation(belonging),
    hasServed,
    freeName: taken.includes(name) ? freeName(source.name, taken) : name,
    columns: showColumns(columns, { ...choices, target }, read),
    outcome: target === undefined ? undefined : { target, positive: read?.data.positive },
    refusal: refusal && refusalOf(refusal, choices, names),
    facts: read ? readingFacts(read) : [],
    findings: questionsFirst.map((notice) => findingOf(notice, choices)),
    clashes: clashes.map((notice) => findingOf(notice, choices)),
  };
}
