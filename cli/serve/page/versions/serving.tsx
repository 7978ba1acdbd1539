import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { refreshAll } from '../hooks/use-live.ts';
import { recall, useRemembered } from '../hooks/use-remembered.ts';
import { useTask } from '../hooks/use-task.ts';
import { Button, Entry, Form } from '../parts/controls.tsx';
import { Failure } from '../parts/notices.tsx';
import { type Pinned, post, versionPath } from '../requests.ts';

interface Serving extends Pinned {
  onDone(): void;
}

/** `replacing` is what the user saw being served. If that has changed since, the server refuses. */
async function serve(serving: Serving, replacing: string | null, reason: string, signal: AbortSignal): Promise<void> {
  await post(versionPath(serving, 'promotion'), { replacing, reason, by: recall('by') }, signal).finally(refreshAll);
  serving.onDone();
}

export function ServeForm({ replacing, ...serving }: Serving & { replacing: string | null }): VNode {
  const [reason, setReason] = useState<string>();
  const [by, setBy] = useRemembered<string>('by');
  const task = useTask<void>();
  return (
    <Form class="stack panel" onSubmit={() => task.start((signal) => serve(serving, replacing, reason ?? '', signal))}>
      <div class="fields reasons">
        <Entry label="Reason for serving it" hint="The history keeps it" required value={reason} onEnter={setReason} />
        <Entry label="Your name" hint="Optional" value={by} onEnter={setBy} />
      </div>
      <div class="actions">
        <Button isOff={task.isBusy}>Serve version {serving.version}</Button>
      </div>
      <Failure title="Not served" error={task.error} />
    </Form>
  );
}

/** Serves again what the served version replaced. */
export function Undo({ name, version, replaced, onDone }: Serving & { replaced: string }): VNode {
  const task = useTask<void>();
  const undo = (signal: AbortSignal): Promise<void> =>
    serve({ name, version: replaced, onDone }, version, `Undid the change to version ${version}`, signal);
  return (
    <>
      <Button isPlain isOff={task.isBusy} onPress={() => task.start(undo)}>
        Undo: serve {replaced} again
      </Button>
      <Failure title="Not undone" error={task.error} />
    </>
  );
}
