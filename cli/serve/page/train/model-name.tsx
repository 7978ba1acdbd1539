import type { VNode } from 'preact';
import type { Inspection } from '../../shown.ts';
import { Entry, Pick } from '../parts/controls.tsx';

interface ModelNameProps {
  inspection: Inspection;
  names: string[];
  onName(name: string): void;
}

/** Which model the file trains: one that exists, or a new one. */
export function ModelName({ inspection: { name, freeName }, names, onName }: ModelNameProps): VNode {
  const isNew = !names.includes(name);
  return (
    <div class="fields">
      {names.length > 0 && (
        <Pick
          label="Train as"
          none="A new model"
          options={names.map((each) => [each, `A version of ${each}`])}
          value={isNew ? undefined : name}
          onPick={(picked) => onName(picked ?? freeName)}
        />
      )}
      {isNew && (
        <Entry label="Name of the new model" flag="name" value={name} onEnter={(text) => onName(text ?? freeName)} />
      )}
    </div>
  );
}
