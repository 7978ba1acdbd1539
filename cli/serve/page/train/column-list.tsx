import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Choices, InspectedColumn } from '../../shown.ts';
import { type Choosing, toggled } from '../parts/choosing.tsx';
import { Button, type Option, Select } from '../parts/controls.tsx';
import { ColumnDetails } from './column-details.tsx';

const MAX_UNSEARCHED_COLUMNS = 15;

const USES: Option[] = [
  ['keep', 'Keep'],
  ['ignore', 'Leave out'],
];

function chosenUse({ keep, ignore, predictors }: Choices, name: string): string | undefined {
  if (ignore?.includes(name)) return 'ignore';
  if (predictors) return predictors.includes(name) ? 'keep' : 'ignore';
  return keep?.includes(name) ? 'keep' : undefined;
}

function withUse({ keep, ignore, predictors }: Choices, name: string, use?: string): Choices {
  return {
    keep: toggled(keep, name, use === 'keep'),
    ignore: toggled(ignore, name, use === 'ignore'),
    predictors: predictors && toggled(predictors, name, use === 'keep'),
  };
}

function ColumnRow({ column, choices, onChange }: Omit<Choosing, 'columns'> & { column: InspectedColumn }): VNode {
  const [isOpen, setOpen] = useState(false);
  const { name, reading, detail, hasRole } = column;
  return (
    <li class={column.isLeftOut ? 'unused' : undefined}>
      <strong>{name}</strong>
      <div>
        {reading}
        <small>{detail}</small>
      </div>
      {!hasRole && (
        <div class="actions">
          <Select
            name={`Use of ${name}`}
            none="Automatic"
            options={USES}
            value={chosenUse(choices, name)}
            onPick={(use) => onChange(withUse(choices, name, use))}
          />
          <Button isPlain name={`${isOpen ? 'Close' : 'Edit'} ${name}`} onPress={() => setOpen(!isOpen)}>
            {isOpen ? 'Close' : 'Edit'}
          </Button>
        </div>
      )}
      {isOpen && !hasRole && <ColumnDetails {...{ name, choices, onChange }} />}
    </li>
  );
}

export function ColumnList({
  columns,
  ...choosing
}: Omit<Choosing, 'columns'> & { columns: InspectedColumn[] }): VNode {
  const [search, setSearch] = useState('');
  const found = columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <>
      <div class="heading-row">
        <h3>Columns</h3>
        {columns.length > MAX_UNSEARCHED_COLUMNS && (
          <input
            type="search"
            aria-label="Find a column"
            placeholder="Find a column"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <ul class="columns" aria-label="Columns">
        {found.map((column) => (
          <ColumnRow key={column.name} column={column} {...choosing} />
        ))}
      </ul>
    </>
  );
}
