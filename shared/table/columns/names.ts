/** What a column's name suggests. Values decide first, and a name only breaks a tie. */

/** `PatientID` and `patient_id` both give "patient id". */
export function nameWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

const namedLike = (pattern: string): ((name: string) => boolean) => {
  const expression = new RegExp(pattern, 'u');
  return (name) => expression.test(nameWords(name));
};

const PERSON = '(?:patient|pat|pt|subject|subj|person|participant)';
const WHOSE = `(?:${PERSON}|first|last|full|given|family|middle|maiden|sur|fore|kin|contact)`;
const ID = '(?:id|identifier|uuid|guid|mrn|key)';
const NUMBER = `(?:${ID}|code|no|nr|num|nbr|number|ref)`;
const SITE = '(?:hospital|hosp|site|cent(?:er|re|ro)|clinic|facility|practice|institution|inst|country|klinik)';
const CHOSEN = '(?:study|trial|recruiting|enrolling|admitting|treating|clinical|medical|gp|id)';
const SHARED =
  '(?:ward|unit|provider|doctor|physician|surgeon|consultant|clinician|diagnosis|diag|dx|icd ?\\d*|drg|procedure)';

/** Says outright that it tells one patient from another. */
export const isPatientName = namedLike(
  `^(?:${ID}|patient|subject|person|participant)$|(?:^| |unique)${PERSON} ?${NUMBER}$|^id ${PERSON}e?$| mrn$`,
);

/** Says that its values stand for something, be it a patient, a visit or a diagnosis, and measure nothing. */
export const isLabelName = namedLike(`(?:^| )(?:${ID}|code)$|^id |^${SHARED}(?: ?${NUMBER})?$`);

/** `MRD No.` or `ins_ref`, but also `platelet_number`. */
export const isNumberName = namedLike(`(?:^| )${NUMBER}$`);

/** The whole name must be of a site: `hospital_days` and `tumour_site` are not. */
export const isSiteName = namedLike(`^(?:${CHOSEN} )?${SITE}(?: ?(?:${NUMBER}|name))?$`);

/** Names what many patients share: a place, a clinician or a diagnosis. */
export const isSharedName = namedLike(`(?:^| )(?:${SITE}|${SHARED})(?: |${NUMBER}$|$)`);

/** What any table says of a person, and what changes little between one person's rows. */
export const isTraitName = namedLike(`^(?:${PERSON} )?(?:age(?: years| yrs)?|sex|gender|male|female)$`);

/** Says that it was known beforehand, whatever else the name holds. */
export const isEarlierName = namedLike(
  '(?:^| )(?:prior|previous|prev|past|history|hx|family|baseline|since|(?<!at )risk|score|age|onset)(?: |$)',
);

/** A person's name or contact details. */
export const isPersonalName = namedLike(
  [
    `^name$|(?:^| )(?:${WHOSE} ?name|name ${WHOSE})(?: |$)`,
    `^(?:${PERSON} )?(?:initials|(?:home |street |e ?mail )?address|e ?mail|(?:tele)?phone(?: ${NUMBER})?|(?:zip|post(?:al)?) ?code)$`,
  ].join('|'),
);

/** What pandas, R and SAS call the row numbers that they add. A lone `#` has no words. */
export const isRowNumberName = namedLike(
  '^(?:|1|x|v1|unnamed \\d+.*|index|level 0|obs|(?:row|s[lr]?) ?(?:names?|number|num|no)?)$',
);

/** A patient's number in one table, and a whole study's in the next. */
export const isRecordName = namedLike(
  `^(?:[peu]id|usubjid|seqn|ssn|pseudonym)$|^(?:case|(?:medical )?record|chart|study|nhs|member) ?${NUMBER}$`,
);

const isIdName = namedLike(`(?:^| |encounter|visit|admission)${ID}$|^id `);

/** The column that best says which row is which, where there are no values to go by. */
export function chooseIdentifier(names: string[]): string | undefined {
  return (
    names.find((name) => isPatientName(name) || isRecordName(name)) ??
    names.find((name) => isIdName(name) && !isSharedName(name))
  );
}

export function isDateName(name: string): boolean {
  const words = nameWords(name);
  return (
    /(?:^| )(?:date|dob|dod|datetime|timestamp|birthdate)(?: |$)/.test(words) &&
    !/(?:^| )(?:age|days|since|to)(?: |$)/.test(words)
  );
}
