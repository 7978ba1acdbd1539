import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Fact } from '../../shown.ts';
import { useTask } from '../hooks/use-task.ts';
import { FileDrop } from '../parts/file-drop.tsx';
import { Busy, Failure } from '../parts/notices.tsx';
import { Facts } from '../parts/tables.tsx';
import { type Pinned, postFile, versionPath } from '../requests.ts';

/** Scores a file with a version and with the served one, and counts whose flag differs. */
export function FlagChanges({ served, ...pinned }: Pinned & { served: string }): VNode {
  const [file, setFile] = useState<File>();
  const task = useTask<Fact[]>();

  function count(table: File): void {
    setFile(table);
    task.clear();
    task.start((signal) => postFile(versionPath(pinned, 'flag-changes'), table, { served }, signal));
  }

  return (
    <>
      <FileDrop label="Drop a file of patients here to see how many would change flag" file={file} onFile={count} />
      {task.isBusy && <Busy text="Scoring with both versions" />}
      <div aria-live="polite">{task.result && <Facts facts={task.result} />}</div>
      <Failure title="The flags cannot be compared" error={task.error} />
    </>
  );
}
