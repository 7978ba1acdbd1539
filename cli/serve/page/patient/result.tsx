import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { FormField, PatientResult } from '../../shown-patient.ts';
import { bringIntoSight } from '../parts/attention.ts';
import { Select } from '../parts/controls.tsx';
import { Bullets, Notice, Tag } from '../parts/notices.tsx';
import { Bars } from './bars.tsx';
import { Line } from './line.tsx';

interface ResultProps {
  result: PatientResult;
  fields: FormField[];
  onAlong(field?: string): void;
}

export function Result({ result, fields, onAlong }: ResultProps): VNode {
  const { title, risk, interval, flag, threshold, warnings, contributions, curve } = result;
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => bringIntoSight(head.current), []);

  return (
    <>
      <div ref={head}>
        <h3>{title}</h3>
        <p class="verdict">
          <span class="risk">{risk}</span>
          <Tag {...flag} />
        </p>
        {interval && <p>{interval}</p>}
        <p>{threshold}</p>
      </div>
      {warnings.length > 0 && (
        <Notice tone="warn" title="Take care">
          <Bullets texts={warnings} />
        </Notice>
      )}
      <h3>What moves this risk</h3>
      <Bars label="Contributions" chart={contributions} />
      <div class="heading-row">
        <h3>If one field were different</h3>
        <Select
          name="Field to vary"
          options={fields.map(({ name, label }) => [name, label])}
          value={curve.field}
          onPick={onAlong}
        />
      </div>
      {'line' in curve ? <Line chart={curve.line} /> : <Bars label="Risk by level" chart={curve.levels} />}
    </>
  );
}
