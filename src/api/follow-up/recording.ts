// Recording what an adviser did, for the API and the command line alike.
import { OWNER } from '../../domain/access.ts';
import { MILLISECONDS_A_DAY, parseInstant } from '../../domain/calendar.ts';
import { UserError } from '../../domain/errors.ts';
import { type FollowUp, type FollowUpKind, LONGEST_NAME, LONGEST_NOTE } from '../../domain/follow-up.ts';
import { newId } from '../../domain/new-id.ts';
import { formatCount, listOf } from '../../domain/wording.ts';
import { requireDataset } from '../../store/datasets.ts';
import type { EnrollmentKey, StoredEnrollment } from '../../store/enrollments.ts';
import { addFollowUp, deleteFollowUp, subjectOfFollowUp } from '../../store/follow-ups.ts';
import type { Context } from '../context.ts';
import { predictionOf } from '../prediction/lookup.ts';
import type { FollowUpInput } from './type.ts';

export async function recordFollowUp(
  context: Context,
  kind: FollowUpKind,
  input: FollowUpInput,
): Promise<FollowUp> {
  const now = Date.now();
  const written = {
    note: textWithin(LONGEST_NOTE, 'note', input.note),
    by:
      textWithin(LONGEST_NAME, "adviser's name", input.by) ??
      (context.caller === OWNER ? null : context.caller.name),
    at: new Date(input.at == null ? now : pastInstant(input.at, now)).toISOString(),
    recordedAt: new Date(now).toISOString(),
  };
  const enrollment = await requireEnrollment(context, input);
  const prediction = await predictionOf(context.load, enrollment, {});
  const { dataset, course, learner } = enrollment;
  const followUp = {
    ...{ id: newId('follow-up'), dataset, course, learner, kind, ...written },
    ...{ model: prediction?.model.id ?? null, day: prediction?.day ?? null, risk: prediction?.risk ?? null },
  };
  await addFollowUp(context.services.database, followUp);
  context.refresh();
  return followUp;
}

/** Returns whose it was. */
export async function undoFollowUp(context: Context, id: string): Promise<EnrollmentKey> {
  const key = await subjectOfFollowUp(context.services.database, id);
  if (!key || !(await context.load.course(key)))
    throw new UserError('NOT_FOUND', `There is no follow-up "${id}". It may have been undone already.`);
  await deleteFollowUp(context.services.database, id);
  context.refresh();
  return key;
}

/** The course may be left out where the learner has only one. */
export async function requireEnrollment(
  { caller, load, services }: Context,
  { dataset, course, learner }: Pick<FollowUpInput, keyof EnrollmentKey>,
): Promise<StoredEnrollment> {
  const person = await load.learnerCalled(dataset, learner);
  const all = person ? await load.enrollmentsOf({ dataset, key: person.key }) : [];
  const matching = all.filter((enrollment) => enrollment.course === (course ?? enrollment.course));
  if (matching.length === 1) return matching[0];
  if (caller.courses === null) await requireDataset(services.database, dataset);
  if (all.length === 0)
    throw new UserError(
      'NOT_FOUND',
      `Nobody with the key "${learner}" is enrolled in "${dataset}". Check the key.`,
    );
  const choices = listOf(all.map((enrollment) => enrollment.course));
  throw course == null
    ? new UserError('BAD_USER_INPUT', `${learner} is in several courses. Name one of: ${choices}.`)
    : new UserError('NOT_FOUND', `${learner} is not enrolled in "${course}". Their courses are: ${choices}.`);
}

function textWithin(most: number, name: string, given: string | null | undefined): string | null {
  const text = given?.trim() ?? '';
  if (text.length <= most) return text === '' ? null : text;
  throw new UserError(
    'BAD_USER_INPUT',
    `The ${name} has ${formatCount(text.length)} characters, and the limit is ${formatCount(most)}. Shorten it.`,
  );
}

/** With a day's grace, since it is tomorrow already in some time zones. */
function pastInstant(text: string, now: number): number {
  const instant = parseInstant(text);
  if (instant <= now + MILLISECONDS_A_DAY) return instant;
  throw new UserError(
    'BAD_USER_INPUT',
    `${text} lies in the future. Record a follow-up once it has happened.`,
  );
}
