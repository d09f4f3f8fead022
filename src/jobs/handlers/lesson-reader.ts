import type { CourseRecord } from '../../domain/course.ts';
import { type Needs, needsOf } from '../../learning/cohort.ts';
import type { Lesson } from '../../learning/lesson.ts';
import { parseSettings } from '../../learning/settings.ts';
import { architectureNamed } from '../../models/registry.ts';
import { listCourses } from '../../store/courses.ts';
import type { Database } from '../../store/database.ts';
import { selectCourses } from '../course-selection.ts';
import type { TrainRequest } from '../requests.ts';
import { CourseReader } from './course-reader.ts';

/** The courses that a request learns from and tests on, and what it asks. `needs` is for when more networks than its own will. */
export async function readLesson(
  database: Database,
  request: TrainRequest,
  needs?: Needs,
): Promise<{ courses: CourseRecord[]; lesson: Lesson }> {
  const all = await listCourses(database, [request.dataset]);
  const tested = request.testCourses === null ? [] : selectCourses(all, request.testCourses);
  const selected = new Set([...selectCourses(all, request.courses), ...tested]);
  const wanted = all.filter((course) => selected.has(course));

  const { attribute, testLearners } = request;
  const architecture = architectureNamed(request.architecture);
  const settings = parseSettings(architecture, request.settings);
  const reader = new CourseReader(database, request.dataset);
  const courses =
    attribute === null
      ? await reader.courses(wanted, needs ?? needsOf({ architecture, settings }))
      : [await reader.everyone(attribute, request.courses === null ? null : await reader.learnersOf(wanted))];

  const test = testLearners
    ? { learners: testLearners }
    : request.testCourses === null
      ? null
      : attribute === null
        ? { courses: tested.map(({ key }) => key) }
        : { learners: await reader.learnersOf(tested) };
  return { courses, lesson: { ...request, architecture, settings, test } };
}
