// Tells notes about people from categories. A category recurs, and a note is written for one person.
import { wordsOf } from '../csv-header.ts';

/** One of a column's distinct texts, and how many people have it. */
export interface Held {
  text: string;
  people: number;
}

export interface Surroundings {
  /** How many people the file has. */
  people: number;
  /** The words of their names, from `nameWordsOf`. */
  names: ReadonlySet<string>;
}

/** Of version 4 or 6. Both RE2 and JavaScript read it. */
export const IP_ADDRESS = String.raw`\d{1,3}(\.\d{1,3}){3}|([0-9a-fA-F]{1,4}:){7}|[0-9a-fA-F]{4}::|::[0-9a-fA-F]{1,4}\b`;
const CONTACT_DETAILS = [
  /\S(@|%40)\S|:\/\/|\bwww\./i,
  new RegExp(IP_ADDRESS),
  // Phone numbers, but neither a date with its hour nor a long fraction.
  /(?<!\d[.,]?)\d([\s()-]{0,2}\d){8,14}(?![\d:]|[.,]\d)|\b\d{3}[.-]\d{3}[.-]\d{4}\b|\b0\d(\.\d\d){4}\b/,
  /\d,? .*\b(street|st|road|rd|avenue|ave|lane|drive|rue)\b|(\b(calle|avenida|rua)\b|stra(ss|ß)e|straat).* \d/i,
];

const NOTE_HEADER =
  /\b(notes?|notas?|notiz(en)?|comments?|comentarios?|commentaires?|kommentare?|remarks?|remarques?|(be|an|op)merk[iu]ng(en)?|observa\w+|memos?)\b/;
/** Under these a survey may have a list to pick from. */
const REMARK_HEADER =
  /\b(reasons?|motivos?|motifs?|grund|feedback|descriptions?|details?|explanations?|circumstances?|concerns?|messages?|text|follow ?ups?|actions? taken)\b/;
const CATEGORY_HEADER =
  /\b(program(me)?|degree|major|subject|faculty|department|school|college|university|institution|campus|cohort|group|class|section|year|term|semester|level|band|mode|education|qualification|occupation|job|employment|funding|gender|sex|age|ethnicity|race|religion|marital|nationality|citizenship|language|country|region|city|state|disability)\b/;

/** Names of things have these in lower case too, as `Bachelor of Science in Nursing` does. */
const JOINING_WORD = /^(of|in|and|or|with|the|than|to|for|de|del|la|en|et|und|y|e)$/;
/** No name of a thing has these. */
const PROSE_WORD =
  /^(he|she|they|his|her|him|my|is|was|were|has|had|will|said|says|wants|because|after|died)$/;
const CONTACT_MADE =
  /^(e-?mailed|called|phoned|rang|texted|messaged|contacted|chased|spoke|talked|met|asked|told|referred|wrote|left (a )?(message|voicemail))\b.*\p{L}/iu;

/** So many people do not get one text unless it was picked from a list. */
export const FEWEST_TO_RECUR = 5;
/** Of a column's people, those who may have a phrase of their own. */
const MOST_WITH_OWN_PHRASE = 1 / 5;

export function isRemarkHeader(title: string): boolean {
  return [NOTE_HEADER, REMARK_HEADER].some((header) => header.test(wordsInHeader(title)));
}

export function wordsInHeader(title: string): string {
  const plain = title.normalize('NFD').replace(/\p{M}/gu, '');
  return wordsOf(plain.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, ' ')).join(' ');
}

export function nameWordsOf(names: string[]): Set<string> {
  return new Set(
    names.flatMap(wordsOf).filter((word) => /^\p{L}{3}/u.test(word) && !JOINING_WORD.test(word)),
  );
}

/** Why a column is taken for free text. Null for one of numbers or categories. */
export function whyFreeText(title: string, values: Held[], { people, names }: Surroundings): string | null {
  if (values.some(({ text }) => holdsContactDetails(text))) return 'it holds an address or a phone number';
  if (NOTE_HEADER.test(wordsInHeader(title)) && values.some(({ text }) => /\p{L}{3}/u.test(text)))
    return 'its header says that it holds notes';
  const rare = values.filter((value) => value.people < FEWEST_TO_RECUR);
  if (rare.some(({ text }) => isSentence(text))) return 'it holds a sentence';

  const isRemark = isRemarkHeader(title);
  const isCategory = !isRemark && CATEGORY_HEADER.test(wordsInHeader(title));
  // `Victoria` is a city too, and `Black African` an ethnicity.
  const namesSomeone = ({ text }: Held) =>
    wordsOf(text).some((word) => names.has(word)) &&
    (!isCategory || (isPhrase(text) && lowerCaseIn(text) > 1));
  if (rare.some(namesSomeone)) return "it holds people's names";
  if (isCategory) return null;

  const filled = values.reduce((total, value) => total + value.people, 0);
  const own = values.filter((value) => value.people === 1).map(({ text }) => text);
  // Notes are left blank for most people, and may then be one word.
  const mayBeNote =
    isRemark || filled * 2 < people ? (text: string) => /\p{Ll}{2}|\p{Lo}/u.test(text) : isPhrase;
  const areNotes = own.filter(mayBeNote).length > MOST_WITH_OWN_PHRASE * filled || own.some(isProse);
  return areNotes ? 'it holds texts that only one person has, as notes do' : null;
}

/** For a text that stands alone, such as the type of an event. */
export function isFreeText(text: string): boolean {
  const isClause = wordsIn(text).length >= 4 && lowerCaseIn(text) >= 2;
  return isClause || isSentence(text) || isProse(text) || holdsContactDetails(text);
}

function holdsContactDetails(text: string): boolean {
  return CONTACT_DETAILS.some((pattern) => pattern.test(text));
}

function isSentence(text: string): boolean {
  const words = wordsIn(text);
  return (
    words.length >= 12 ||
    (words.length >= 3 && (/\p{Ll}{3}[.!?]$/u.test(text) || words.some((word) => PROSE_WORD.test(word)))) ||
    CONTACT_MADE.test(text) ||
    /[。！？]|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{16}/u.test(text)
  );
}

/** Too long for a name, unless its column or its recurring shows that it is one. */
function isProse(text: string): boolean {
  const { length } = wordsIn(text);
  return length >= 8 || (length >= 4 && lowerCaseIn(text) > 2);
}

function isPhrase(text: string): boolean {
  return wordsIn(text).filter((word) => /\p{L}{2}/u.test(word)).length >= 2;
}

function lowerCaseIn(text: string): number {
  return wordsIn(text).filter((word) => /^\p{Ll}/u.test(word) && !JOINING_WORD.test(word)).length;
}

function wordsIn(text: string): string[] {
  return text.split(/\s+/).filter((word) => /\p{L}/u.test(word));
}
