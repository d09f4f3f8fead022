import { parseInstant } from '../../domain/calendar.ts';
import { statusOf } from '../../domain/follow-up.ts';
import { groupBy } from '../../domain/group-by.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { Loaders } from '../loaders.ts';
import type { FollowUpFilter } from './type.ts';

/** Returns whether a learner of the course passes the filter. */
export async function followUpTest(
  load: Loaders,
  { dataset, key }: StoredCourse,
  { contacted, since, flaggedWrong }: FollowUpFilter,
): Promise<(learner: string) => boolean> {
  const earliest = since == null ? -Infinity : parseInstant(since);
  const wantsContact = contacted ?? (since == null ? null : true);
  const byLearner = groupBy(await load.courseFollowUps({ dataset, course: key }), ({ learner }) => learner);
  return (learner) => {
    const status = statusOf(byLearner.get(learner) ?? []);
    const isContacted = status.lastContactedAt !== null && Date.parse(status.lastContactedAt) >= earliest;
    return (
      isContacted === (wantsContact ?? isContacted) &&
      status.flaggedWrong === (flaggedWrong ?? status.flaggedWrong)
    );
  };
}
