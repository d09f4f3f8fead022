// A table with a row for each learner, and lists of ties. docs/importing.md says what their columns become.
import { UserError } from '../../domain/errors.ts';
import { holdsRows } from '../sheets.ts';
import type { Source } from '../source.ts';
import { ONLY_COURSE } from './cells.ts';
import type { TableFile } from './columns.ts';
import { sortFiles } from './files.ts';
import { addLearners } from './learners.ts';
import type { ColumnPlan } from './plan.ts';
import { optionsFor } from './remembered.ts';
import { requireSamePeople } from './row-numbers.ts';
import { placeTies } from './tie-courses.ts';
import { addTies } from './ties.ts';

export const table: Source = {
  description: 'a table of learners, and lists of ties, as CSV, TSV, xlsx, JSON Lines or Parquet',

  takesColumnOptions: true,

  recognizes: (files) => files.some(holdsRows),

  async read(files, stage, progress, context) {
    const { options, stored, secret } = context;
    const { learners, ties } = await sortFiles(files, options);
    if (learners) {
      progress(0, `Reading ${learners.name}`);
      const own = optionsFor(learners, stored.columnOptions, options);
      const plans = await addLearners(stage, learners, { ...context, options: own });
      if (own.key === undefined) {
        if (ties.length > 0) refuseToGuessKey(learners, plans);
        await requireSamePeople(stage, learners, stored);
      }
    } else if (stored.courses.length === 0) {
      throw new UserError(
        'BAD_DATA',
        `${ties[0].file.name} is a list of ties, and there are no learners for them to join. Give their table too, or the --name of a dataset that holds them. If it is a table of learners, name its --key or --outcome.`,
      );
    }
    if (ties.length === 0) return;

    const courses = [...stored.courses, ...(await stage.rows<{ key: string }>('SELECT key FROM courses'))];
    const hasCourses = courses.some(({ key }) => key !== ONLY_COURSE);
    for (const [index, { file, columns }] of ties.entries()) {
      progress(0.5 + (0.4 * index) / ties.length, `Reading ${file.name}`);
      await addTies(stage, file, { ...columns, course: hasCourses ? columns.course : undefined }, options);
    }
    await placeTies(stage, stored, secret);
  },
};

/** Ids that happen to be small numbers would join the wrong rows, and nothing would show it. */
function refuseToGuessKey({ name }: TableFile, plans: ColumnPlan[]): void {
  const candidates = plans.filter(({ mayBeKey }) => mayBeKey).map(({ column }) => column.title);
  if (candidates.length === 0) return;
  const titles = candidates.filter(Boolean).map((title) => `--key "${title}"`);
  const remedy =
    titles.length > 0
      ? `Add ${titles.join(' or ')}`
      : 'Give its first column a header, and name that with --key';
  throw new UserError(
    'BAD_USER_INPUT',
    `The ties may name learners by a column of ${name}, or by row number. ${remedy}. If they do mean row numbers, remove that column from the file.`,
  );
}
