import { Parser } from 'saxen';

export interface XmlVisitor {
  /** Attributes are parsed only when they are asked for. */
  open(name: string, attributes: () => Record<string, string>, decode: (value: string) => string): void;
  text?(text: string): void;
  close?(name: string): void;
}

function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

/** Walks a part of a workbook. Elements are named without their prefix, which writers choose freely. */
export function walkXml(part: Uint8Array | undefined, { open, text, close }: XmlVisitor): void {
  if (!part) return;
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) => open(localName(name), attributes, decode));
  if (close) parser.on('closeTag', (name) => close(localName(name)));
  if (text) {
    parser.on('text', (value, decode) => text(decode(value)));
    parser.on('cdata', text);
  }
  parser.parse(new TextDecoder().decode(part));
}

/** A cell's text, in which Excel writes a control character as `_x000D_`. */
export function cellString(text: string): string {
  if (!text.includes('_x')) return text.trim();
  return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).trim();
}
