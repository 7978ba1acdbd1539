import type { VNode } from 'preact';
import { type Pinned, versionPath } from '../requests.ts';

/** Opens in a new tab, so that a half-filled form stays as it is. */
export function ReportLink({ text = 'Report', ...pinned }: Pinned & { text?: string }): VNode {
  const label = `${text}, version ${pinned.version}`;
  return (
    <a href={versionPath(pinned, 'report')} target="_blank" rel="noopener" aria-label={label}>
      {text}
    </a>
  );
}
