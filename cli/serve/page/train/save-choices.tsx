import type { VNode } from 'preact';
import type { Inspection } from '../../shown.ts';
import { useTask } from '../hooks/use-task.ts';
import { Button } from '../parts/controls.tsx';
import { Failure, Notice } from '../parts/notices.tsx';
import { post } from '../requests.ts';

/** For a bucket, whose next upload is trained with what is saved. `inspection` is absent until the choices work. */
export function SaveChoices({ inspection }: { inspection?: Inspection }): VNode {
  const saving = useTask<{ of?: Inspection; message: string }>();

  async function save(signal: AbortSignal): Promise<{ of?: Inspection; message: string }> {
    const request = { name: inspection?.name, choices: inspection?.choices };
    return { of: inspection, ...(await post<{ message: string }>('page/choices', request, signal)) };
  }

  return (
    <>
      <div class="actions">
        <Button isOff={!inspection || saving.isBusy} onPress={() => saving.start(save)}>
          Save the choices
        </Button>
      </div>
      <div role="status">
        {inspection && saving.result?.of === inspection && <Notice tone="good" title={saving.result.message} />}
      </div>
      <Failure title="Not saved" error={saving.error} />
    </>
  );
}
