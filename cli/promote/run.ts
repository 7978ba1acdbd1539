import { type Promotion, promoteVersion } from '../../shared/registry/registry.ts';
import { openStore } from '../../shared/store/open.ts';
import { printable } from '../../shared/text/messages.ts';
import type { JsonOptions, StoreOptions } from '../options.ts';
import { noticeLines, printResult, sections } from '../terminal.ts';

function promotionText(name: string, version: string, { previous, overridden, changes }: Promotion): string {
  const lines = [`Version ${version} is now served as "${name}".`];
  if (overridden.length > 0) lines.push(`The log records that this overrides the gate: ${overridden.join(', ')}.`);
  if (previous && previous !== version) lines.push(`To undo this, promote ${previous}.`);
  return sections(lines, noticeLines('Compared with the version that was served:', changes));
}

export async function run(version: string, options: StoreOptions & JsonOptions & { reason?: string }): Promise<void> {
  const { name, reason, json } = options;
  const promotion = await promoteVersion(await openStore(options.store), name, version, { reason });
  printResult(options, { name, version, ...promotion }, () => promotionText(name, version, promotion));
  if (json) return;
  for (const { message } of promotion.warnings) console.error(`Warning: ${printable(message)}`);
}
