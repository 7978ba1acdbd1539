const MAX_LISTED = 10;
const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}]/gu;

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
}

export function listed(items: string[], most = MAX_LISTED): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${(items.length - most).toLocaleString('en-US')} more` : shown;
}

export function quoted(names: string[], most = MAX_LISTED): string {
  return listed(
    names.map((name) => `"${name.length > 80 ? `${name.slice(0, 80)}…` : name}"`),
    most,
  );
}

/** "line 7", or "lines 7, 12, 30". */
export function onLines(lines: ArrayLike<number>): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${listed(Array.from(lines, String))}`;
}

/** A name or a path as it must be typed after an option. */
export function typed(name: string): string {
  return /^[\p{L}\d_./:-]+$/u.test(name) ? name : `'${name.replaceAll("'", `'\\''`)}'`;
}

/** Users' text on one line, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) =>
    /\s/.test(character) ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
