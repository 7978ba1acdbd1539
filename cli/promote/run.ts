import { callerBreaks } from '../../shared/registry/gate/callers.ts';
import { changesFrom } from '../../shared/registry/gate/changes.ts';
import { promoteVersion } from '../../shared/registry/registry.ts';
import { readVersion } from '../../shared/registry/versions.ts';
import { openStore } from '../../shared/store/open.ts';
import { toJson } from '../../shared/store/store.ts';
import type { JsonOptions, StoreOptions } from '../options.ts';
import { printable } from '../terminal.ts';

export async function run(version: string, options: StoreOptions & JsonOptions): Promise<void> {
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
