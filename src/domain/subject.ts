const YEAR = String.raw`(?:19|20)\d\d(?:[-/_](?:(?:19|20)\d\d|\d\d(?!\d)))?`;
const TERM = String.raw`(?:spring|summer|fall|autumn|winter|(?:semester|sem|term|[qst])[-_ ]?\d)`;
/** A year, with the term that is written against it or beside it. Digits that follow letters are a code: `BIO2010`. */
const RUN = new RegExp(
  String.raw`(?<![a-z\d])(?:${TERM}[-/_ ]?|\dt)?${YEAR}(?:[-/_ ]?${TERM}|[a-z])?(?![a-z\d])`,
  'g',
);

/** What the runs of one course have in common: `FFF-2013J` and `FFF-2014B` are both `fff`. */
export function subjectOf(courseKey: string): string {
  const key = courseKey.toLowerCase();
  const last = [...key.matchAll(RUN)].at(-1);
  const rest = last ? key.slice(0, last.index) + key.slice(last.index + last[0].length) : key;
  return rest.replace(/^[-/_+ ]+|[-/_+ ]+$/g, '');
}
