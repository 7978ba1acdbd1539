import { sum } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, quoted } from '../../text/messages.ts';
import { OpenQuestion } from '../questions.ts';
import { createLevelFinder, levelKey } from '../values.ts';
import { isFlag } from '../words.ts';
import { nameWords } from './names.ts';
import type { Level } from './profile.ts';

/** What a model's outcome was read as. */
export interface KnownOutcome {
  positive: string;
  negative: string;
  followUp?: { competing: string[] };
}

export interface EventOptions {
  positive?: string | number | boolean;
  /** With follow-up: the values that rule the event out. The outcome may then have more than two values. */
  competing?: (string | number)[];
  /** A model's values, which decide where the file uses the same ones. */
  known?: KnownOutcome;
}

/** Which of the outcome's values is the event, and which compete with it. The rest mean no event, or censored. */
export interface Meanings {
  event: Level;
  competing: Level[];
  notices: Notice[];
}

/** How far a word speaks for the event. A word of 2 or -2 decides alone, and one of 1 only against its opposite. */
const LEANINGS: [leaning: number, words: string][] = [
  [2, 'dead died death deaths deceased expired fatal nonsurvivor verstorben décédé fallecido muerto óbito 死亡'],
  [2, 'event stroke case relapse relapsed recurrence recurred malignant abnormal'],
  [1, 'positive pos present presence + poor bad unfavourable unfavorable ill sick diseased ja oui sí 是'],
  [-1, 'negative neg absent absence - good favourable favorable well nein non no 否'],
  [-2, 'alive living lived survived survivor survival lebend vivant vivo 存活'],
  [-2, 'censored censor control healthy normal benign none'],
];
const LEANING_OF_WORD = new Map(
  LEANINGS.flatMap(([leaning, words]) => words.split(' ').map((word) => [word, leaning])),
);
const EVIDENT_LEAD = 2;
const NEGATION = /^(?:no|not|non|without|did not) | free$/;
/** 1 is the event in some such columns, and censoring in others. */
const CENSORING_NAME = /(?:^| )(?:cens\w*|cnsr)(?: |$)/;

/** A rarer text may be a note about one patient. */
export const MIN_ROWS_OF_SHOWN_TEXT = 5;

/** Whether a message may repeat the value: several rows share it, or it is a short code or one short word. */
export function isShowable({ label, count }: Level): boolean {
  return count >= MIN_ROWS_OF_SHOWN_TEXT || /^(?:.{1,3}|\p{L}{4,10})$/u.test(label);
}

const shownLabels = (levels: Level[]): string[] => levels.filter(isShowable).map(({ label }) => label);

function listValues(levels: Level[]): string {
  const shown = shownLabels(levels);
  const hidden = levels.length - shown.length;
  return [quoted(shown, shown.length), hidden > 0 && counted(hidden, 'rare text')].filter(Boolean).join(' and ');
}

function leaningOf(key: string): number {
  const phrase = nameWords(key);
  const words = phrase.replace(NEGATION, '').match(/\p{L}+/gu) ?? [key];
  const leaning = sum(words.map((word) => LEANING_OF_WORD.get(word) ?? 0));
  // A phrase such as "stroke mimic" may mean anything, so it counts only against its opposite.
  const strength = words.length > 1 ? Math.sign(leaning) : leaning;
  return NEGATION.test(phrase) ? -strength : strength;
}

function negates(negative: string, positive: string): boolean {
  return (
    ['non', 'not', 'no'].some((prefix) => negative === prefix + positive) || negative.replace(NEGATION, '') === positive
  );
}

/** The value that plainly means the event, if one does. */
function evidentEvent(levels: Level[]): Level | undefined {
  if (isFlag(levels.map(({ key }) => key))) return levels[1];
  // Among several endings, death is as often the competing one as the event.
  if (levels.length !== 2) return undefined;
  const [first, second] = levels;
  const lead = leaningOf(first.key) - leaningOf(second.key);
  if (Math.abs(lead) >= EVIDENT_LEAD) return lead > 0 ? first : second;
  return levels.find((level, index) => negates(levels[1 - index].key, level.key));
}

function whichEvent(name: string, levels: Level[], message: string): Notice {
  return {
    code: 'assumed-event',
    message,
    columns: [name],
    question: `Which value of ${quoted([name])} is the event?`,
    answers: shownLabels(levels).map((label) => ({ label, settings: { positive: label } })),
  };
}

function describeValues(name: string, levels: Level[]): string {
  return `The outcome ${quoted([name])} has the values ${listValues(levels)}`;
}

function findLevel(levels: Level[], value: unknown): Level | undefined {
  const index = createLevelFinder(levels.map(({ label }) => label))(levelKey(String(value)));
  return index === undefined ? undefined : levels[index];
}

function chooseCompeting(name: string, levels: Level[], { competing = [], known }: EventOptions): Level[] {
  const refuse = (fault: string): never => {
    throw new OpenQuestion({
      code: 'unknown-competing',
      message: describeValues(name, levels) + fault,
      columns: [name],
    });
  };
  const named = competing.map(
    (value) =>
      findLevel(levels, value) ?? refuse(`, and not ${quoted([String(value)])}. Give some of them to --competing.`),
  );
  if (named.length > 0 || !known?.followUp) return [...new Set(named)];
  // A cohort may lack a competing event. It may also spell one otherwise, which must not pass for censoring.
  const usual = known.followUp.competing;
  const found = usual.flatMap((value) => findLevel(levels, value) ?? []);
  if (found.length === usual.length || levels.length - found.length <= 2) return found;
  return refuse(`, but the model's competing values are ${quoted(usual)}. Name this file's with --competing.`);
}

function chooseEvent(name: string, levels: Level[], open: Level[], options: EventOptions): Omit<Meanings, 'competing'> {
  const { positive, known, competing } = options;
  const has = describeValues(name, levels);
  const ask = (fault: string): never => {
    throw new OpenQuestion(whichEvent(name, open, has + fault));
  };
  if (positive !== undefined) {
    const event = findLevel(levels, positive);
    return {
      event: event ?? ask(`, and not ${quoted([String(positive)])}. Give one of them to --positive.`),
      notices: [],
    };
  }
  if (known) {
    const event = findLevel(levels, known.positive);
    if (event && findLevel(levels, known.negative)) return { event, notices: [] };
    ask(`, but the model's are ${quoted([known.negative, known.positive])}. Say which is the event with --positive.`);
  }
  if (!open.every(isShowable)) ask('. Correct the rare ones, or say which is the event with --positive.');
  const isCoded = open.some(({ key }) => Number.isFinite(Number(key)));
  const mayMeanCensored = competing && isCoded && CENSORING_NAME.test(nameWords(name));
  const evident = mayMeanCensored ? undefined : evidentEvent(open);
  if (evident) return { event: evident, notices: [] };
  if (isCoded || open.length !== 2 || open[0].count === open[1].count) {
    ask('. Say which is the event with --positive, or the "positive" setting.');
  }
  const rarer = open[0].count < open[1].count ? open[0] : open[1];
  const message = `${has}. The rarer, ${quoted([rarer.label])}, was taken as the event. Confirm or change that with --positive.`;
  return { event: rarer, notices: [whichEvent(name, open, message)] };
}

/** With several other endings and none named as competing, one of them may well be death. */
function censoredValuesNotice(name: string, others: Level[]): Notice {
  return {
    code: 'censored-values',
    message: `${listValues(others)} in ${quoted([name])} all count as censored, as if the event could still follow. Name any that rules it out, such as death, with --competing; the risks are otherwise too high.`,
    columns: [name],
    question: 'Does one of these endings rule the event out?',
    answers: shownLabels(others).map((label) => ({ label, settings: { competing: [label] } })),
  };
}

export function chooseMeanings(name: string, levels: Level[], options: EventOptions): Meanings {
  const competing = options.competing ? chooseCompeting(name, levels, options) : [];
  const open = levels.filter((level) => !competing.includes(level));
  const { event, notices } = chooseEvent(name, levels, open, options);
  if (competing.includes(event)) {
    const message = `${quoted([event.label])} cannot be both the event and a competing one. Take it out of --competing, or give another value to --positive.`;
    throw new OpenQuestion({ code: 'unknown-competing', message, columns: [name] });
  }
  const others = open.filter((level) => level !== event);
  if (competing.length === 0 && others.length > 1) notices.push(censoredValuesNotice(name, others));
  return { event, competing, notices };
}
