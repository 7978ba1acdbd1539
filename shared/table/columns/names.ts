/** What a column's name says about it. */

/** `PatientID` and `patient_id` both give "patient id". */
export function nameWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

const PERSON = '(?:patient|pat|pt|subject|subj|person|participant|individual|member|client|respondent|beneficiary)';
const NUMBER = '(?:id|identifier|no|nr|num|nbr|number|code|key)';
const RECORD = '(?:case|record|chart|study|nhs|chi|medical ?record|hospital(?= ?n))';
const EPISODE = '(?:encounter|visit|admission|episode|stay|sample|specimen|accession|serial|row|s|sl|sr)';
const PLACE =
  '(?:hospital|hosp|site|cent(?:er|re)|clinic|ward|unit|icu|practice|facility|provider|doctor|physician|surgeon|gp|region|county|country|district|zip|postal|post)';

const PATIENT = new RegExp(
  `^(?:id|identifier|patient|subject|participant|person|[peu]id|ptid|usubjid|seqn|mrn|ssn|uuid|guid|pseudonym)$|^(?:id|${RECORD}) ?${NUMBER}$|(?:^| |unique)${PERSON} ?${NUMBER}$|^id ${PERSON}e?$| mrn$`,
);
const IDENTIFIER = new RegExp(
  `(?:^| )(?:id|identifier|uuid|guid)$|^id |^(?:${PLACE}|${EPISODE})id$|^(?:zip|post(?:al)?) ?code$`,
);
const SITE = new RegExp(`(?:^| )${PLACE}(?: |id$|code$|$)`);
const ROW_NUMBER = /^(?:unnamed \d+.*|index|level 0|row ?(?:names?|number|num|no)?|obs|s[lr]? no)$/;
const PERSONAL = new RegExp(
  `^(?:(?:${PERSON}|first|last|full|given|family|middle|maiden|sur|fore) ?)?name$|^(?:${PERSON} )?(?:initials|(?:home |street |e ?mail )?address|e ?mail|(?:tele)?phone(?: ${NUMBER})?)$`,
);

export function isPatientName(name: string): boolean {
  return PATIENT.test(nameWords(name));
}

/** A name such as `study_id`, which is a patient's number in one table and a whole study's in the next. */
export function isRecordName(name: string): boolean {
  return new RegExp(`^${RECORD}`).test(nameWords(name));
}

/** Any identifier: a patient's, a visit's or a hospital's. */
export function isIdentifierName(name: string): boolean {
  return isPatientName(name) || IDENTIFIER.test(nameWords(name));
}

/** A place or a clinician, which many patients share. */
export function isSiteName(name: string): boolean {
  return !isPatientName(name) && SITE.test(nameWords(name));
}

/** The column that best says which row is which: a patient's identifier, then any other that is not a site's. */
export function chooseIdentifier(names: string[], guessed: string[] = []): string | undefined {
  return names.find(isPatientName) ?? [...names.filter(isIdentifierName), ...guessed].find((name) => !isSiteName(name));
}

/** What pandas, R and SAS call the row numbers that they add. */
export function isRowNumberName(name: string): boolean {
  return name === '#' || name === '...1' || ROW_NUMBER.test(nameWords(name));
}

/** A person's name or contact details. */
export function isPersonalName(name: string): boolean {
  return PERSONAL.test(nameWords(name));
}

export function isDateName(name: string): boolean {
  const words = nameWords(name);
  return (
    /(?:^| )(?:date|dob|dod|datetime|timestamp|birthdate)(?: |$)/.test(words) &&
    !/(?:^| )(?:age|days|since|to)(?: |$)/.test(words)
  );
}
