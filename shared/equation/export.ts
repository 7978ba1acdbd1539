import { InputError } from '../core/errors.ts';
import type { Model } from '../model/model.ts';
import { programOf } from './code/program.ts';
import { python } from './code/python.ts';
import { r } from './code/r.ts';
import { sql } from './code/sql.ts';
import { equationOf } from './equation.ts';

const LANGUAGES = { sql, python, r };

export type ExportFormat = keyof typeof LANGUAGES;

/** A simple model as code that needs no library. */
export function exportModel(model: Model, format: ExportFormat): string {
  const equation = equationOf(model);
  if (!equation) {
    throw new InputError(
      `Version ${model.version} is an ensemble, which no equation can hold. Train with --simple, and export that version.`,
    );
  }
  const language = LANGUAGES[format];
  return language.write(programOf(model, equation, language));
}
