import type { Notice } from '../results/summary.ts';
import { html } from './page.ts';

/** Opens a finished page with the gate's reasons. It is worded as history, since `promote` may follow. */
export function markHeldBack(page: string, reasons: Notice[]): string {
  const banner = html`<section class="verdict doubtful" id="held-back"><h2>Held back</h2><p>The gate held this version back when it was offered.</p>
<ul>${reasons.map(({ message }) => html`<li>${message}</li>`)}</ul></section>`;
  // A page that is marked again, by a retry or a later offer, keeps one banner, or none.
  return page.replace(
    /<main>(<section [^>]*id="held-back">.*?<\/section>)?/s,
    () => `<main>${reasons.length > 0 ? banner : ''}`,
  );
}
