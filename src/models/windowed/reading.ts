import { inBatches } from '../../domain/batches.ts';
import { readableDaysOf } from '../../features/daily-activity.ts';
import type { Question } from '../../features/observation.ts';
import { sum } from '../../numeric/statistics.ts';
import { emptyFeed, floats, indices, type InputShape } from '../../tensor/inputs.ts';
import type { Network, Plan } from '../architecture.ts';
import type { Preparation } from './preparation.ts';
import { channelCountOf, contextWidthOf, stepCountOf, windowReader, type WindowShape } from './windows.ts';

/** `days` is laid out step by step: (steps × rows) × channels. `mask` is 0 for a row of padding. */
export type WindowShapes = Record<'days' | 'context' | 'mask', InputShape<'float32'>> &
  Record<'course', InputShape<'int32'>>;

type Reading = Pick<Network, 'supervisedDays' | 'readableDays' | 'whyUnreadable'>;

/** How often training hides a learner's course, so that the network also does without. */
const HIDDEN_COURSES = 0.15;

/** What is the same for every network that reads the window before a day. */
export function readingWindows({ stride, kinds }: Preparation): Reading {
  return {
    // Other prefixes in each epoch, and all equally likely. One for each learner would overstate those who leave early.
    supervisedDays({ observation, firstDay }, random) {
      const first = firstDay + random.integer(stride);
      return Array.from(
        { length: Math.floor((observation.day - first) / stride) + 1 },
        (_, step) => first + step * stride,
      );
    },
    readableDays: ({ observation, days }) => readableDaysOf(observation, days, kinds),
    whyUnreadable: 'their course or their log has no kind of activity that the model has seen',
  };
}

/** Returns what packs a row for each day of each question. */
export function windowPlanner(preparation: Preparation, shape: WindowShape) {
  const [channels, contextWidth] = [channelCountOf(preparation), contextWidthOf(preparation)];
  const courseRows = new Map(preparation.courses.map((key, row) => [key, 1 + row]));
  const readWindow = windowReader(preparation, shape);

  return (questions: Question[], shardSize: number): Omit<Plan<WindowShapes>, 'forward'> => {
    const rows = Math.min(shardSize, sum(questions.map(({ days }) => days.length)));
    const shapes = {
      days: floats(stepCountOf(shape) * rows, channels),
      context: floats(rows, contextWidth),
      course: indices(rows),
      mask: floats(rows, 1),
    };
    return {
      shapes,
      rows,
      *shards(asked, random) {
        const windows = asked.flatMap(({ days }, question) => days.map((day) => ({ question, day })));
        for (const batch of inBatches(windows, rows)) {
          const feed = emptyFeed(shapes);
          batch.forEach(({ question, day }, row) => {
            const { observation } = asked[question];
            const { days, context } = readWindow(observation, day);
            for (let cell = 0; cell < days.length; cell++) {
              if (days[cell] > 0)
                feed.days[(Math.floor(cell / channels) * rows + row) * channels + (cell % channels)] =
                  days[cell];
            }
            feed.context.set(context, row * contextWidth);
            feed.course[row] = random?.chance(HIDDEN_COURSES)
              ? 0
              : (courseRows.get(observation.course.key) ?? 0);
            feed.mask[row] = 1;
          });
          yield {
            feed,
            answers: { question: batch.map(({ question }) => question), day: batch.map(({ day }) => day) },
          };
        }
      },
    };
  };
}
