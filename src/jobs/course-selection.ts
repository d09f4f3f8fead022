import type { Course } from '../domain/course.ts';
import { UserError } from '../domain/errors.ts';
import { listOf } from '../domain/wording.ts';
import picomatch from 'picomatch';

/** The courses whose keys match `glob`, or any of several with commas between them. Null matches all. */
export function selectCourses<Selected extends Course>(courses: Selected[], glob: string | null): Selected[] {
  if (glob === null) return courses;
  const patterns = courses.some(({ key }) => key === glob)
    ? [glob]
    : glob.split(/\s*,\s*(?![^{]*})/).filter(Boolean);
  if (patterns.length === 0)
    throw new UserError('BAD_USER_INPUT', 'The pattern of courses is empty. Leave it out to take them all.');
  const selected = new Set(
    patterns.flatMap((pattern) => {
      // Keys are not paths, so `*` crosses a slash too.
      const matches = picomatch(pattern, { bash: true, dot: true, noextglob: true });
      const matching = courses.filter(({ key }) => matches(key));
      if (matching.length > 0) return matching;
      throw new UserError(
        'NOT_FOUND',
        `No course matches "${pattern}". The courses are: ${
          listOf(
            courses.map(({ key }) => key),
            30,
          ) || 'none'
        }.`,
      );
    }),
  );
  return courses.filter((course) => selected.has(course));
}
