import { InputError } from '../core/errors.ts';
import type { Answer, Notice } from '../results/summary.ts';

/** A refusal that a setting settles. The page offers its answers; everywhere else it is a plain `InputError`. */
export class OpenQuestion extends InputError {
  readonly notice: Notice;

  constructor(notice: Notice) {
    super(notice.message);
    this.notice = notice;
  }
}

export function leaveOut(name: string, label = 'Leave it out'): Answer {
  return { label, settings: { ignore: [name] } };
}

export function useAsPredictor(name: string, label = 'Use it as a predictor'): Answer {
  return { label, settings: { keep: [name] } };
}
