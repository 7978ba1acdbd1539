import type { VNode } from 'preact';
import type { Check } from '../../shown.ts';
import { Bullets, Notice } from '../parts/notices.tsx';
import { Facts, FigureTable } from '../parts/tables.tsx';

export function CheckResult({ check }: { check: Check }): VNode {
  const { verdict, findings, facts, tables, warnings, report } = check;
  return (
    <>
      <Notice tone={verdict.tone} title={verdict.text}>
        <Bullets texts={findings} />
        {report && (
          <div class="actions">
            <a href={report} target="_blank" rel="noopener">
              Open the report
            </a>
            <a href={report} download="report.html">
              Save the report
            </a>
          </div>
        )}
      </Notice>
      {facts.length > 0 && <Facts facts={facts} />}
      {tables.map((table) => (
        <FigureTable key={table.headings[0]} label={table.headings.join(', ')} {...table} />
      ))}
      <Bullets title="Warnings" texts={warnings} />
    </>
  );
}
