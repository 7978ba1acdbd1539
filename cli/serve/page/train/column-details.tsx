import type { VNode } from 'preact';
import type { ColumnSettings } from '../../../../shared/table/settings.ts';
import type { Choosing } from '../parts/choosing.tsx';
import { Entry, Pick } from '../parts/controls.tsx';

/** How an empty cell is typed in a list. */
const BLANK = '""';

function listOf(text?: string): string[] | undefined {
  const items = text?.split(/\s*;\s*/).filter(Boolean);
  return items?.map((item) => (item === BLANK ? '' : item));
}

function textOf(list?: (string | number)[]): string | undefined {
  return list?.map((item) => (item === '' ? BLANK : item)).join('; ');
}

/** The settings of one column. */
export function ColumnDetails({ name, choices, onChange }: Omit<Choosing, 'columns'> & { name: string }): VNode {
  const own: ColumnSettings = new Map(Object.entries(choices.columns ?? {})).get(name) ?? {};
  const set = (change: object): void => onChange({ columns: { ...choices.columns, [name]: { ...own, ...change } } });
  return (
    <fieldset class="fields" aria-label={`Settings of ${name}`}>
      <Entry label="Readable name" value={own.label} onEnter={(label) => set({ label })} />
      <Entry label="Unit" value={own.unit} onEnter={(unit) => set({ unit })} />
      <Pick
        label="Kind"
        none="Automatic"
        options={[
          ['number', 'Number'],
          ['category', 'Category'],
        ]}
        value={own.kind}
        onPick={(kind) => set({ kind })}
      />
      <Pick
        label="As it rises, the risk"
        none="May go either way"
        options={[
          ['rising', 'Never falls'],
          ['falling', 'Never rises'],
        ]}
        value={own.direction}
        onPick={(direction) => set({ direction })}
      />
      <Entry
        label="Codes for missing"
        hint={`Such as 999; UNK; or ${BLANK} for a blank`}
        value={textOf(own.missing)}
        onEnter={(text) => set({ missing: listOf(text) })}
      />
      <Entry
        label="Valid range"
        hint="Lowest and highest, such as 0; 120"
        value={textOf(own.range)}
        onEnter={(text) => set({ range: listOf(text)?.map(Number) })}
      />
      <Entry
        label="Every level"
        hint="Such as Female; Male; Other"
        value={textOf(own.levels)}
        onEnter={(text) => set({ levels: listOf(text) })}
      />
    </fieldset>
  );
}
