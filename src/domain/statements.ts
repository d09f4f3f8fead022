// A mark or a tie that came from statements keeps their ids, so that it merges, and is voided, one statement at a time.
import type { Attempt, EnrollmentRecord, Retraction, Submission, Tie } from './course.ts';
import { withoutIds } from './event-log.ts';

const ATTEMPT_LENGTH = 3;

/** Of two attempts with one id the first stays. Of two in one second the higher score counts as the later. */
export function submissionOfAttempts(submission: Submission, given: Attempt[]): Submission {
  const distinct = new Map(given.toReversed().map((attempt) => [attempt[1], attempt]));
  const attempts = [...distinct.values()].sort((a, b) => a[0] - b[0] || a[2] - b[2] || a[1] - b[1]);
  return { ...submission, score: attempts[attempts.length - 1][2], attempts };
}

export function tieOfStatements(tie: Tie, given: number[]): Tie {
  const statements = [...new Set(given)].sort((a, b) => a - b);
  return { ...tie, weight: statements.length, statements };
}

/** The reverse of `flat`. */
export function attemptsOf(numbers: number[]): Attempt[] {
  return Array.from(
    { length: numbers.length / ATTEMPT_LENGTH },
    (_, index) => numbers.slice(index * ATTEMPT_LENGTH, (index + 1) * ATTEMPT_LENGTH) as Attempt,
  );
}

/** Both are of one assessment and day. */
export function mergeSubmissions(stored: Submission, incoming: Submission): Submission {
  if (stored.attempts && incoming.attempts)
    return submissionOfAttempts(incoming, [...stored.attempts, ...incoming.attempts]);
  return incoming.score === null ? { ...stored, banked: incoming.banked } : incoming;
}

/** Both are of one pair, layer and day. */
export function mergeTies(stored: Tie, incoming: Tie): Tie {
  if (stored.statements && incoming.statements)
    return tieOfStatements(incoming, [...stored.statements, ...incoming.statements]);
  return stored.weight > incoming.weight ? stored : incoming;
}

/** Those of `ids` that anything in the enrollment came from. */
export function statementsAmong(
  { log, submissions, ties }: EnrollmentRecord,
  ids: ReadonlySet<number>,
): number[] {
  return [
    ...log.id.filter((id) => ids.has(id)),
    ...submissions.flatMap(({ attempts = [] }) => attempts.map(([, statement]) => statement)),
    ...ties.flatMap(({ statements = [] }) => statements),
  ].filter((id) => ids.has(id));
}

export function retracted(record: EnrollmentRecord, { statements, facts }: Retraction): EnrollmentRecord {
  const voided = new Set(statements);
  return {
    ...record,
    ...(facts.includes('registration') && { registeredDay: null }),
    ...(facts.includes('ending') && { withdrawnDay: null, outcome: null, result: null, grade: null }),
    log: withoutIds(record.log, voided),
    submissions: record.submissions.flatMap((submission) => {
      const left = submission.attempts?.filter(([, statement]) => !voided.has(statement));
      if (!left) return submission;
      return left.length > 0 ? submissionOfAttempts(submission, left) : [];
    }),
    ties: record.ties.flatMap((tie) => {
      const left = tie.statements?.filter((statement) => !voided.has(statement));
      if (!left) return tie;
      return left.length > 0 ? tieOfStatements(tie, left) : [];
    }),
  };
}
