// Training shows the same rows again and again, so they are written once and stay in TensorFlow. Scoring streams them.
import type * as tf from '@tensorflow/tfjs';
import { inBatches } from '../../domain/batches.ts';
import { subjectOf } from '../../domain/subject.ts';
import type { Observation, Question } from '../../features/observation.ts';
import { sum } from '../../numeric/statistics.ts';
import { emptyFeed, floats, indices, type InputShapes } from '../../tensor/inputs.ts';
import type { Session } from '../../tensor/session.ts';
import type { Outputs, Plan, Shard } from '../architecture.ts';
import { byCourse, classReader } from './classes.ts';
import { inputWidthOf, inputWriter } from './inputs.ts';
import type { Preparation } from './preparation.ts';
import type { Settings } from './settings.ts';

/** How often training hides a learner's subject, so that the network also does without. */
const HIDDEN_SUBJECTS = 0.2;
const ROWS_A_SHARD = 1024;
const KEPT_SHARDS = 32;
/** How many rows of a class's signals are held at once while scoring. */
const ROWS_AT_ONCE = 100_000;

/** `subject` is 0 where it has no vector. */
type Forward = (inputs: tf.Tensor, subject: tf.Tensor) => Outputs;

/** Where an enrollment's rows lie among those that are held: one for each of `days`, from `first` on. */
interface Place {
  first: number;
  days: number[];
  subject: number;
}

export function planner(preparation: Preparation, settings: Settings, forward: Forward) {
  const width = inputWidthOf(preparation);
  const classOf = classReader(preparation.channels, settings);
  const teachingDays = new Map(preparation.courses.map(({ key, days }) => [key, days]));
  const subjectIn = ({ course }: Observation) => 1 + preparation.subjects.indexOf(subjectOf(course.key));

  function tableOf(observations: Observation[]) {
    const places = new Map<Observation, Place>();
    let rowCount = 0;
    const courses = byCourse(observations, (observation) => observation).map(({ own, latest }) => {
      const classDays = classOf(latest).at(latest, teachingDays.get(latest.course.key) ?? [], { keep: true });
      const subject = subjectIn(latest);
      const rows = own.map((observation) => {
        const present = classDays.filter(
          ({ day, starts }) => day <= observation.day && starts.has(observation.learner),
        );
        // An example of inactivity teaches at its own day alone, and its enrollment has many such.
        const taught = preparation.isByDay ? present.slice(-1) : present;
        places.set(observation, { first: rowCount, days: taught.map(({ day }) => day), subject });
        rowCount += taught.length;
        return { observation, taught };
      });
      return { rows, write: inputWriter(preparation, classOf(latest)) };
    });
    const values = new Float32Array(rowCount * width);
    let row = 0;
    for (const { rows, write } of courses)
      for (const { observation, taught } of rows)
        for (const classDay of taught) write(observation, classDay, values, row++);
    return { places, matrix: { width, values } };
  }

  async function training(questions: Question[], shardSize: number, session: Session): Promise<Plan> {
    const { places, matrix } = tableOf(questions.map(({ observation }) => observation));
    const table = await session.hold(matrix);
    const rows = Math.max(1, Math.ceil((shardSize * rowsIn(questions)) / questions.length));
    const shapes = { row: indices(rows), subject: indices(rows) };
    return {
      shapes,
      rows,
      *shards(asked, random) {
        let shard = emptyShard(shapes);
        for (let question = 0; question < asked.length; question++) {
          const { first, days, subject } = places.get(asked[question].observation) as Place;
          for (const day of asked[question].days) {
            const row = addAnswer(shard, question, day);
            shard.feed.row[row] = first + days.indexOf(day);
            shard.feed.subject[row] = random?.chance(HIDDEN_SUBJECTS) ? 0 : subject;
            if (row < rows - 1) continue;
            yield shard;
            shard = emptyShard(shapes);
          }
        }
        if (shard.answers.day.length > 0) yield shard;
      },
      forward: ({ row, subject }) => forward(table().gather(row), subject),
    };
  }

  function scoring(questions: Question[]): Plan {
    const rows = Math.min(ROWS_A_SHARD, rowsIn(questions));
    const shapes = { inputs: floats(rows, width), subject: indices(rows) };
    function* shards(asked: Question[]) {
      let shard = emptyShard(shapes);
      for (const { own, latest } of byCourse(asked.keys(), (question) => asked[question].observation)) {
        const [reader, subject] = [classOf(latest), subjectIn(latest)];
        const write = inputWriter(preparation, reader);
        const days = [...new Set(own.flatMap((question) => asked[question].days))].sort((a, b) => a - b);
        for (const some of inBatches(days, Math.ceil(ROWS_AT_ONCE / own.length))) {
          // One day is what reasons ask for, page after page.
          const classDays = reader.at(latest, some, { keep: days.length === 1 });
          const classAt = new Map(classDays.map((classDay) => [classDay.day, classDay]));
          for (const question of own) {
            for (const day of asked[question].days) {
              const classDay = classAt.get(day);
              if (!classDay) continue;
              const row = addAnswer(shard, question, day);
              write(asked[question].observation, classDay, shard.feed.inputs, row);
              shard.feed.subject[row] = subject;
              if (row < rows - 1) continue;
              yield shard;
              shard = emptyShard(shapes);
            }
          }
        }
      }
      if (shard.answers.day.length > 0) yield shard;
    }
    // Validation asks the same few questions after every epoch.
    let kept: Shard[] | undefined;
    return {
      shapes,
      rows,
      shards: (asked) =>
        asked === questions && rowsIn(asked) <= KEPT_SHARDS * rows
          ? (kept ??= [...shards(asked)])
          : shards(asked),
      forward: ({ inputs, subject }) => forward(inputs, subject),
    };
  }

  return { training, scoring, teachingDays };
}

function rowsIn(questions: Question[]): number {
  return sum(questions.map(({ days }) => days.length));
}

function emptyShard<Shapes extends InputShapes>(shapes: Shapes): Shard<Shapes> {
  return { feed: emptyFeed(shapes), answers: { question: [], day: [] } };
}

/** Returns its row. */
function addAnswer({ answers }: Pick<Shard, 'answers'>, question: number, day: number): number {
  answers.question.push(question);
  return answers.day.push(day) - 1;
}
