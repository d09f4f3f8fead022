// Which columns say who a person is, and which say what a model must not use unasked.
import { wordsOf } from '../csv-header.ts';
import { isMostlyNumbers, type Profile } from './numbers.ts';

const PROTECTED = phrases(`
  gender, sex, sexual, sexuality, male, female, age, ages, aged, agegroup, ageband, birth, born, dob, birthday, birthdate,
  birthyear, birthplace, dateofbirth, yearofbirth, placeofbirth, disability, disabilities, disabled, impairment,
  special needs, special educational needs, special education, sen, region, location, country, city, hometown, address,
  postcode, postal code, zip, zipcode, nationality, nacionality, citizenship, international, ethnicity, ethnic, race,
  religion, religious, faith, marital, married, deprivation, deprived, imd`);

const PERSON = '(student|learner|user|pupil|person|participant|candidate)';
const NAME = /(^| )(first|last|full|given|family|middle|sur|fore|nick|user|student)?names?( \d+)?$|^name of /;
const NAME_OF_A_THING =
  /\b(course|module|subject|class|group|team|cohort|section|school|college|university|institution|campus|faculty|department|program|programme|degree|major|term|semester|country|region|city) ?(names?)?\b/;
const NAME_OF_A_PERSON = new RegExp(`\\b(${PERSON}|first|last|full|teacher|tutor|instructor|leader)\\b`);
const CONTACT =
  /(^| )(e ?mail|mail|(tele|cell)?phone|tel|mobile|address|street|ip) ?(address|number|no|line)?( ?\d+)?$/;
const ID = new RegExp(
  `(^| )(id|uid|uuid|guid|identifier|ssn|passport)( |$)|^(key|index|row|no|nr|number|login|#)$|^${PERSON}$|` +
    `(^| )(${PERSON}|matriculation|matric|registration|roll|row|serial|social security) ?(id|key|code|number|num|no|nr)$`,
);

/** Below this, distinct texts may well be categories. */
const FEWEST_TO_JUDGE = 10;
/** As in `phone: yes` or `address: urban`. */
const MOST_ANSWERS = 5;

export function isProtected(title: string): boolean {
  return readingsOf(title).some((words) => PROTECTED.some((phrase) => ` ${words} `.includes(` ${phrase} `)));
}

/** Whether a header says that its column holds people's names. A login is not taken for one. */
export function holdsNames(title: string): boolean {
  return readingsOf(title).some((words) => NAME.test(words)) && !/user.?name/i.test(title);
}

/** What the column seems to hold, if that identifies people. `people` is how many the table has. */
export function identifyingContent(title: string, profile: Profile, people: number): string | null {
  const readings = readingsOf(title);
  const says = (pattern: RegExp) => readings.some((words) => pattern.test(words));
  const distinctShare = profile.distinct / Math.min(profile.filled, people);
  if (says(NAME) && (says(NAME_OF_A_PERSON) || !says(NAME_OF_A_THING))) return 'names';
  if (profile.emails * 2 > profile.filled) return 'e-mail addresses';
  if (says(CONTACT) && (distinctShare > 0.5 || profile.distinct > MOST_ANSWERS)) return 'contact details';
  // `SectionID` names a few groups, and so is a category.
  if (says(ID) && distinctShare > 0.5) return 'ids';
  const isFreeText = !isMostlyNumbers(profile) && profile.filled >= FEWEST_TO_JUDGE && distinctShare >= 0.9;
  return isFreeText ? 'another text for nearly everyone' : null;
}

/** Capitals may start words, as in `PlaceofBirth`, or not, as in `NationalITy`. */
function readingsOf(title: string): string[] {
  const split = title.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\d)/gu, ' ');
  return [title, split].map((text) => wordsOf(text).join(' ') || text);
}

function phrases(list: string): string[] {
  return list.split(',').map((phrase) => phrase.trim());
}
