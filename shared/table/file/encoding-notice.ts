import type { Notice } from '../../results/summary.ts';

export const ASSUMED_ENCODING: Notice = {
  code: 'assumed-encoding',
  message:
    'The file is not Unicode, so it was read as windows-1252. If its names or words look garbled, give its encoding with --encoding, or the "encoding" setting: gbk, shift_jis or windows-1251, for example.',
};

/** What to add to a refusal that garbled text may have caused. */
export function encodingHint(notices: Notice[]): string {
  return notices.some(({ code }) => code === ASSUMED_ENCODING.code) ? ` ${ASSUMED_ENCODING.message}` : '';
}
