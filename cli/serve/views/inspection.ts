import type { Notice } from '../../../shared/results/summary.ts';
import { type Inspection, valuesText } from '../../../shared/table/inspect.ts';
import type { ReadCohort } from '../../../shared/table/read-cohort.ts';
import { grouped } from '../../../shared/text/figures.ts';
import { listed } from '../../../shared/text/messages.ts';
import type { Belonging } from '../choices/belonging.ts';
import { ROLE_NAMES, ROLES } from '../choices/columns.ts';
import type { Choices, InspectedColumn, Standing } from '../shown.ts';

const KINDS = { number: 'Number', category: 'Category', date: 'Date', text: 'Text' };

export function showRelation({ name, kind }: Belonging): Standing {
  if (kind === 'unused') {
    return { tone: 'plain', text: `This begins the model "${name}". Your choices are saved for its next export.` };
  }
  if (kind === 'same-table') {
    return { tone: 'plain', text: `This has the columns of the model "${name}", whose saved choices are the start.` };
  }
  return { tone: 'warn', text: `"${name}" was made from other columns. Its saved choices would be replaced by these.` };
}

export function isSameMatter(first: Notice, second: Notice): boolean {
  return first.code === second.code && String(first.columns) === String(second.columns);
}

/** What becomes of each column. Until the table can be read, that is only what it looks like. */
export function showColumns(columns: Inspection['columns'], choices: Choices, read?: ReadCohort): InspectedColumn[] {
  const roles = new Map(ROLE_NAMES.map((role) => [choices[role], ROLES[role]]));
  const reasons = new Map(read?.data.excluded.map(({ name, reason }) => [name, reason]));
  const fields = new Map(read?.cohort.fields.map((field) => [field.name, field]));
  const gaps = new Map(read?.data.predictors.map(({ name, missing }) => [name, missing]));

  return columns.map(({ name, looksLike, values }) => {
    const field = fields.get(name);
    const [role, reason] = [roles.get(name), reasons.get(name)];
    const column = { name, values, hasRole: role !== undefined, isLeftOut: !role && reason !== undefined };
    if (!field) {
      const reading = role ?? (reason ? `Left out: ${reason}` : KINDS[looksLike]);
      return { ...column, reading, detail: values && listed(values) };
    }
    const missing = gaps.get(name);
    const reading = KINDS[field.kind] + (missing ? `, ${grouped(missing)} missing` : '');
    return { ...column, reading, detail: valuesText(field) };
  });
}
