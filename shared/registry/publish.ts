import type { Model } from '../model/model.ts';
import { markHeldBack } from '../report/held-back.ts';
import type { Notice, Summary } from '../results/summary.ts';
import { keys } from '../store/keys.ts';
import { currentUser } from '../store/owner.ts';
import { type Store, toJson } from '../store/store.ts';
import { changesFrom } from './gate/changes.ts';
import { type Proposal, warningsAgainst } from './gate/clashes.ts';
import { countFlagChanges } from './gate/flags.ts';
import { reasonsToHoldBack } from './gate/hold-back.ts';
import { type Beginning, isLaterChoice, superseded } from './gate/order.ts';
import { appendToLog, keepVersion, type NewEntry } from './registry.ts';
import { hasBeenServed, type LogEntry, readLog } from './served.ts';
import { type FlagChange, factsOf, type KeptVersion, openVersion } from './versions.ts';

/** A finished model, however it was made, with the table that it was made from. */
export interface Offer extends Omit<Proposal, 'version'>, Beginning {
  model: Model;
  /** The table's name. */
  file: string;
  /** Tells this offer from every other, so that repeating it is harmless. */
  runId: string;
  /** The page of its report. */
  report?: string;
  /** Default: this process's user. */
  by?: string;
}

export type Published = Pick<
  Summary,
  'version' | 'parent' | 'warnings' | 'promoted' | 'heldBack' | 'changes' | 'paths'
>;

interface Difference {
  changes: Notice[];
  flags?: FlagChange;
}

interface Verdict extends Difference {
  warnings: Notice[];
  heldBack: Notice[];
  entry?: NewEntry;
}

/** Keeps the version, and serves it if it passes the gate. Safe to repeat. */
export async function publishVersion(store: Store, name: string, offer: Offer): Promise<Published> {
  const { model, report } = offer;
  const { version, parent } = model;
  const record = await keepVersion(store, name, model, offer);
  const verdict = await appendToLog(store, name, (served) => judge(store, name, offer, served));
  const { warnings, heldBack, changes, flags } = verdict;
  const promoted = heldBack.length === 0;

  if (flags) await store.write(keys.versionRecord(name, version), toJson({ ...record, flags }));
  const wasHeldBack = await store.has(keys.heldBack(name, version));
  if (wasHeldBack || !promoted) await store.write(keys.heldBack(name, version), toJson(heldBack));
  // The report of a version that has been served stays the one on which it was.
  const isReportOutdated = promoted ? wasHeldBack : !(await hasBeenServed(store, name, version));
  if (report && isReportOutdated) await store.write(keys.report(name, version), markHeldBack(report, heldBack));

  const paths = { model: store.locate(keys.model(name, version)), report: store.locate(keys.report(name, version)) };
  return { version, parent, warnings, promoted, heldBack, changes, paths };
}

async function judge(store: Store, name: string, offer: Offer, entry: LogEntry | undefined): Promise<Verdict> {
  const { model, runId, uploadedAt, by = currentUser() } = offer;
  const open = (logged: LogEntry | undefined) => logged && openVersion(store, name, logged.version);
  const later = entry && isLaterChoice(entry, offer) ? entry : undefined;

  if (later || entry?.asOf === uploadedAt) {
    // An earlier attempt may have been promoted, and died before it could say so.
    const log = await readLog(store, name);
    const own = log.findIndex((logged) => logged.runId === runId);
    if (own >= 0) return { warnings: offer.warnings, heldBack: [], ...differenceFrom(await open(log[own - 1]), offer) };
  }
  const served = await open(entry);
  // Offering the served version again is still a choice, which a slower run of an earlier upload must not undo.
  const isServed = entry?.version === model.version;
  const warnings = isServed ? offer.warnings : warningsAgainst(offer, served);
  const heldBack = isServed ? [] : reasonsToHoldBack({ ...offer, warnings, version: model }, served);
  if (entry && !served) heldBack.push(nothingToCompareWith(entry));
  if (later && !isServed) heldBack.push(superseded(later));

  const reason = isServed ? 'It was made again.' : 'It passed the gate.';
  const passed = { version: model.version, asOf: uploadedAt, runId, by, reason, overridden: [] };
  const verdict = { warnings, heldBack, ...differenceFrom(served, offer) };
  return heldBack.length > 0 || later ? verdict : { ...verdict, entry: passed };
}

function differenceFrom(served: KeptVersion | undefined, { model, file, patients }: Offer): Difference {
  if (!served) return { changes: [] };
  const isOther = served.version !== model.version;
  const flags = served.model && isOther ? countFlagChanges(served.model, model, patients) : undefined;
  return { changes: changesFrom(served, { ...factsOf(model), file, flags }), flags };
}

function nothingToCompareWith({ version }: LogEntry): Notice {
  return {
    code: 'served-unreadable',
    message: `The files of the served version, ${version}, are damaged or gone, so nothing could be compared with it. Restore them, or read the report and promote this version.`,
  };
}
