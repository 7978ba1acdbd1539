import { describeVersions, type ListedVersion, listModelNames } from '../../shared/registry/catalogue.ts';
import { keys } from '../../shared/store/keys.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { openStore } from '../../shared/store/open.ts';
import { toJson } from '../../shared/store/store.ts';
import { withInterval } from '../../shared/text/figures.ts';
import type { JsonOptions } from '../options.ts';
import { alignColumns, printable } from '../terminal.ts';

export async function run(options: { store: string; name?: string } & JsonOptions): Promise<void> {
  const store = await openStore(options.store);
  const names = options.name === undefined ? await listModelNames(store) : [checkModelName(options.name)];
  const versions = (await Promise.all(names.map((name) => describeVersions(store, name)))).flat();
  if (options.json) {
    const withPaths = versions.map((listed) => {
      const [model, report] = [keys.model, keys.report].map((key) => store.locate(key(listed.name, listed.version)));
      return { ...listed, paths: { model, report } };
    });
    return void process.stdout.write(toJson(withPaths));
  }
  if (versions.length === 0) {
    const named = options.name === undefined ? '' : ` named "${options.name}"`;
    return console.error(printable(`${options.store} has no model${named}. "strokecast train FILE" makes one.`));
  }
  const heading = ['Model', 'Version', 'Uploaded (UTC)', 'File', 'Rows', 'AUC', 'State'];
  console.log(alignColumns([heading, ...versions.map(versionRow)]).join('\n'));
}

function versionRow({ name, version, uploadedAt, file, training, metrics, state, heldBack }: ListedVersion): string[] {
  const reasons = [...new Set(heldBack.map(({ code }) => code))].join(', ');
  const uploaded = uploadedAt.slice(0, 16).replace('T', ' ');
  const standing = state.replace('-', ' ') + (reasons && `: ${reasons}`);
  return [name, version, uploaded, file, String(training.rows), withInterval(metrics.auc), standing];
}
