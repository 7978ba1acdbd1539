import { raw, html as template } from 'hono/html';
import type { HtmlEscapedString } from 'hono/utils/html';
import { STYLE } from './style.ts';

/** Markup. A plain string is always text, and is escaped wherever it is put. */
export type Html = HtmlEscapedString;
export type Content = Html | string | number | false | null | undefined | Content[];

/** Hono's template tag, narrowed to content that holds no promise. */
export const html = template as (strings: TemplateStringsArray, ...values: Content[]) => Html;

export interface Section {
  id: string;
  title: string;
  body: Content;
}

export interface Page {
  /** The small line above the title. */
  kicker: string;
  title: string;
  /** What stands before the list of sections. */
  opening: Content;
  sections: Section[];
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** A whole page, with no script and nothing to fetch. */
export function renderPage({ kicker, title, opening, sections }: Page): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>${title} · ${kicker}</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header>
<p class="kicker">${kicker}</p>
<h1>${title}</h1>
<p class="note">This is a research tool, not a medical device. It must not be the sole basis of a decision on care.</p>
</header>
<main>
${opening}
<nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
${sections.map(({ id, title, body }) => html`<section id="${id}"><h2>${title}</h2>${body}</section>\n`)}
</main>
</body>
</html>
`);
}

export function note(text: Content): Html {
  return html`<p class="note">${text}</p>`;
}

/** Side by side where there is room. */
export function columns(items: Content[], size: 'wide' | 'narrow' = 'wide'): Html {
  return html`<div class="columns ${size}">${items}</div>`;
}

/** Closed on screen until the reader asks for it. */
export function folded(summary: string, body: Content): Html {
  return html`<details><summary>${summary}</summary>${body}</details>`;
}

/** Shows the first items, and folds the rest away on screen. */
export function firstAndRest<Item>(
  items: Item[],
  most: number,
  show: (part: Item[], isRest: boolean) => Content,
): Html {
  const rest = items.slice(most);
  return html`${show(items.slice(0, most), false)}
${rest.length > 0 && folded(`The other ${rest.length}`, show(rest, true))}`;
}
