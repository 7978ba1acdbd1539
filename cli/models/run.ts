import { describeVersions, type ListedVersion, listModelNames } from '../../shared/registry/catalogue.ts';
import { keys } from '../../shared/store/keys.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { openStore } from '../../shared/store/open.ts';
import { minuteOf, withInterval } from '../../shared/text/figures.ts';
import { printable } from '../../shared/text/messages.ts';
import type { JsonOptions } from '../options.ts';
import { alignColumns, printResult, sections } from '../terminal.ts';

function versionLines(versions: ListedVersion[]): string[] {
  const rows = versions.map(({ name, version, parent, uploadedAt, file, training, metrics, state, heldBack }) => {
    const reasons = [...new Set(heldBack.map(({ code }) => code))].join(', ');
    const standing = state.replace('-', ' ') + (reasons && `: ${reasons}`);
    const source = parent ? `${file} (recalibrates ${parent})` : file;
    return [name, version, minuteOf(uploadedAt), source, String(training.rows), withInterval(metrics.auc), standing];
  });
  return alignColumns([['Model', 'Version', 'Uploaded (UTC)', 'File', 'Rows', 'AUC', 'State'], ...rows]);
}

function logLines(versions: ListedVersion[]): string[] {
  const entries = versions.flatMap(({ name, log }) => log.map((entry) => ({ name, ...entry })));
  if (entries.length === 0) return [];
  entries.sort((first, second) => first.name.localeCompare(second.name) || second.number - first.number);
  const rows = entries.map(({ at, name, version, by, overridden, reason }) => {
    return [minuteOf(at), name, version, by ?? '–', overridden.join(', ') || '–', reason ?? '–'];
  });
  return alignColumns([['Served from (UTC)', 'Model', 'Version', 'By', 'Overrode', 'Why'], ...rows]);
}

export async function run(options: { store: string; name?: string } & JsonOptions): Promise<void> {
  const store = await openStore(options.store);
  const names = options.name === undefined ? await listModelNames(store) : [checkModelName(options.name)];
  const versions = (await Promise.all(names.map((name) => describeVersions(store, name)))).flat();
  if (versions.length === 0 && !options.json) {
    const named = options.name === undefined ? '' : ` named "${options.name}"`;
    return console.error(printable(`${options.store} has no model${named}. "strokecast train FILE" makes one.`));
  }
  const withPaths = versions.map((listed) => {
    const [model, report] = [keys.model, keys.report].map((key) => store.locate(key(listed.name, listed.version)));
    return { ...listed, paths: { model, report } };
  });
  printResult(options, withPaths, () => sections(versionLines(versions), logLines(versions)));
}
