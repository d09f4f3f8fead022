// What a projection shows of the courses that were asked for.
import { dayOrNull } from '../../domain/days.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import { nearestStage, stageDays } from '../../domain/stages.ts';
import type { StoredCourse } from '../../store/courses.ts';
import { type Loaders, required } from '../loaders.ts';
import type { Projection } from './type.ts';

type Coverage = Pick<Projection, 'days' | 'stage' | 'laggingCourseCount' | 'unscoredCourseCount'>;

/** `anchor` is the course and day that the others were matched to. */
export async function coverageOf(
  load: Loaders,
  { view, sources }: Pick<Projection, 'view' | 'sources'>,
  anchor: Projection['sources'][number],
  courses: StoredCourse[],
): Promise<Coverage> {
  const days = [...new Set(sources.flatMap(({ day }) => dayOrNull(day) ?? []))].sort((a, b) => a - b);
  if (anchor.course === EVERYONE) return { days, stage: null, laggingCourseCount: 0, unscoredCourseCount: 0 };

  const { stageCount, courseLength } = await load.knownModel(view.model);
  const scorings = await load.scorings(view.model, view.revision, anchor.dataset);
  const spanOf = ({ end }: StoredCourse) => ({ end: end ?? courseLength });
  const own = required(courses.find(({ key }) => key === anchor.course));
  const stage = stageCount === null ? null : nearestStage(anchor.day, spanOf(own), stageCount);

  const drawn = new Set(sources.map(({ course }) => course));
  const absent = courses.filter(({ key }) => !drawn.has(key));
  const scored = absent.filter(({ key }) => scorings.get(key)?.length);
  const lagging = scored.filter(
    (course) => stage !== null && course.observedUntil < stageDays(spanOf(course), stageCount)[stage - 1],
  );
  return {
    days,
    stage,
    laggingCourseCount: lagging.length,
    unscoredCourseCount: absent.length - scored.length,
  };
}
