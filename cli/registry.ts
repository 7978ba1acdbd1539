import { describeVersions, type ListedVersion, listModelNames } from '../shared/registry/catalogue.ts';
import { callerBreaks } from '../shared/registry/gate/callers.ts';
import { changesFrom } from '../shared/registry/gate/changes.ts';
import { promoteVersion } from '../shared/registry/registry.ts';
import { readVersion } from '../shared/registry/versions.ts';
import { keys } from '../shared/store/keys.ts';
import { checkModelName } from '../shared/store/names.ts';
import { openStore } from '../shared/store/open.ts';
import { toJson } from '../shared/store/store.ts';
import { interval } from '../shared/text/figures.ts';
import type { JsonOptions, StoreOptions } from './options.ts';
import { alignColumns, printable } from './terminal.ts';

export async function printVersions(options: { store: string; name?: string } & JsonOptions): Promise<void> {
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
  return [name, version, uploaded, file, String(training.rows), interval(metrics.auc), standing];
}

export async function promoteByHand(version: string, options: StoreOptions & JsonOptions): Promise<void> {
  const { name, json } = options;
  const store = await openStore(options.store);
  const { previous } = await promoteVersion(store, name, version);
  // The promotion stands, so a damaged record costs only the comparison: rolling back is how such damage is escaped.
  const [before, now] = await Promise.all(
    [previous, version].map((each) => (each ? readVersion(store, name, each).catch(() => undefined) : undefined)),
  );
  const [changes, warnings] = before && now ? [changesFrom(before, now), callerBreaks(before, now)] : [[], []];
  if (json) return void process.stdout.write(toJson({ name, version, previous, changes, warnings }));
  console.log(`Version ${version} is now served as "${name}".`);
  for (const { message } of changes) console.log(`- ${printable(message)}`);
  for (const { message } of warnings) console.error(`Warning: ${printable(message)}`);
  if (previous && previous !== version) console.log(`To undo this, promote ${previous}.`);
}
