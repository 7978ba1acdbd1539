import type { ComponentChildren, VNode } from 'preact';
import type { Fact, Figures } from '../../shown.ts';

export function Facts({ facts }: { facts: Fact[] }): VNode {
  return (
    <dl class="facts">
      {facts.map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function Headings({ headings }: { headings: string[] }): VNode {
  return (
    <thead>
      <tr>
        {headings.map((heading) => (
          <th key={heading} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** Figures side by side, which stay so on a phone. */
export function FigureTable({ label, headings, rows }: Figures & { label: string }): VNode {
  return (
    <table class="figures" aria-label={label}>
      <Headings headings={headings} />
      <tbody>
        {rows.map(([heading, ...cells]) => (
          <tr key={heading}>
            <th scope="row">{heading}</th>
            {cells.map((cell, at) => (
              <td key={headings[at + 1]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export interface ListedRow {
  key: string | number;
  cells: ComponentChildren[];
}

/** On a phone each row becomes a card, whose cells take their labels from `data-label`. */
export function Listing({ label, headings, rows }: { label: string; headings: string[]; rows: ListedRow[] }): VNode {
  if (rows.length === 0) return <p class="quiet">None yet.</p>;
  return (
    <table class="listing" aria-label={label}>
      <Headings headings={headings} />
      <tbody>
        {rows.map(({ key, cells }) => (
          <tr key={key}>
            {cells.map((cell, at) => (
              <td key={headings[at]} data-label={headings[at]}>
                <div>{cell}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** In the reader's own time zone. */
export function Time({ iso }: { iso: string }): VNode {
  const text = new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return <time dateTime={iso}>{text}</time>;
}
