import type { VNode } from 'preact';
import type { Choices, FileColumn, Inspection } from '../../shown.ts';
import { type Option, Pick, Tick } from './controls.tsx';

/** What every group of choices about a file is given. */
export interface Choosing {
  columns: FileColumn[];
  choices: Choices;
  onChange(change: Choices): void;
}

const ROLES = {
  time: ['Follow-up time', 'If patients were followed for different times'],
  site: ['Hospital or site', 'To test on hospitals that it has not seen'],
  date: ['Date', 'To see whether the figures change over time'],
  baseline: ['Existing score', 'Such as CHA2DS2-VASc, to compare with'],
  group: ['Patient identifier', 'If a patient has several rows'],
};

const WITHOUT_FOLLOW_UP: Choices = { horizon: undefined, competing: undefined };

const ENCODINGS: Option[] = [
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-1258', 'Vietnamese'],
  ['windows-874', 'Thai'],
  ['gbk', 'Chinese, simplified (GBK)'],
  ['big5', 'Chinese, traditional (Big5)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (EUC-KR)'],
];

export function RolePick({ part, columns, choices, onChange }: Choosing & { part: keyof typeof ROLES }): VNode {
  const [label, hint] = ROLES[part];
  return (
    <Pick
      {...{ label, hint }}
      flag={part}
      none={part === 'group' ? 'Find it' : 'None'}
      options={columns.map(({ name }) => name)}
      value={choices[part]}
      onPick={(column) => onChange({ [part]: column, ...(part === 'time' && !column && WITHOUT_FOLLOW_UP) })}
    />
  );
}

function valuesOf(columns: FileColumn[], name?: string): string[] {
  return columns.find((column) => column.name === name)?.values ?? [];
}

/** `read` is what the server took for the outcome, where the user has said nothing. */
export function OutcomePicks(props: Choosing & { none: string; read?: Inspection['outcome'] }): VNode {
  const { columns, choices, onChange, none, read } = props;
  const target = choices.target ?? read?.target;
  const positive = choices.positive ?? (target === read?.target ? read?.positive : undefined);
  return (
    <>
      <Pick
        label="Outcome"
        flag="target"
        hint="The column that says what happened"
        none={target ? undefined : none}
        options={columns.map(({ name }) => name)}
        value={target}
        onPick={(column) => onChange({ target: column, positive: undefined, competing: undefined, outcome: undefined })}
      />
      <Pick
        label="Event"
        flag="positive"
        hint="Its value whose risk is predicted"
        none={positive === undefined ? 'Choose…' : undefined}
        options={valuesOf(columns, target)}
        value={positive?.toString()}
        onPick={(value) => onChange({ target, positive: value })}
      />
    </>
  );
}

export function CompetingTicks({ columns, choices, onChange }: Choosing): VNode | null {
  const { target, positive, competing } = choices;
  const otherEndings = valuesOf(columns, target).filter((value) => value !== String(positive));
  if (positive === undefined || otherEndings.length < 2) return null;
  return (
    <fieldset>
      <legend>
        Endings that rule the event out, such as death <code class="quiet">--competing</code>
      </legend>
      {otherEndings.map((value) => (
        <Tick
          key={value}
          label={value}
          checked={competing?.map(String).includes(value) ?? false}
          onTick={(isIn) => onChange({ competing: toggled(competing, value, isIn) })}
        />
      ))}
    </fieldset>
  );
}

export function EncodingPick({ choices, onChange }: Omit<Choosing, 'columns'>): VNode {
  return (
    <Pick
      label="Encoding"
      flag="encoding"
      hint="If letters look garbled"
      none="Automatic"
      options={ENCODINGS}
      value={choices.encoding}
      onPick={(encoding) => onChange({ encoding })}
    />
  );
}

/** The list with the item, or without it. An empty list is no choice. */
export function toggled<Item>(list: Item[] | undefined, item: Item, isIn: boolean): Item[] | undefined {
  const others = list?.filter((each) => String(each) !== String(item)) ?? [];
  if (isIn) return [...others, item];
  return others.length > 0 ? others : undefined;
}
