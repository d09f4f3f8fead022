// A model's own view. Its three tables draw the same nodes in the same order, which is how their numbers agree.
import type { CourseRecord } from '../../domain/course.ts';
import { dayOrNull } from '../../domain/days.ts';
import { UserError } from '../../domain/errors.ts';
import { courseOrNull, EVERYONE } from '../../domain/everyone.ts';
import { groupBy } from '../../domain/group-by.ts';
import { PARTS } from '../../domain/model-card.ts';
import { commandLineName } from '../../domain/wording.ts';
import { observer } from '../../features/observation.ts';
import { needsOf } from '../../learning/cohort.ts';
import { isSilent, lastJudgedDay } from '../../learning/inactivity.ts';
import { labeler } from '../../learning/targets.ts';
import { TrainedModel } from '../../learning/trained-model.ts';
import { readDocument } from '../../store/model-documents.ts';
import { readFits } from '../../store/models.ts';
import { Session } from '../../tensor/session.ts';
import { CourseReader } from '../handlers/course-reader.ts';
import { installedProcessor } from '../handlers/inspect.ts';
import { type NumberedNode, ViewCanvas } from './canvas.ts';
import { coursesAtDay, type Subject, withheld } from './subject.ts';
import type { Block, Table } from './table.ts';

const NODE_COLUMNS = {
  node: 'integer',
  type: 'text',
  learner: 'text',
  course: 'text',
  day: 'integer',
  key: 'text',
  label: 'text',
  split: 'text',
  stored: 'boolean',
} as const;

type View = Awaited<ReturnType<typeof openView>>;

export async function viewTable(subject: Subject): Promise<Table> {
  const { request, model } = subject;
  // Look-alikes are found from all inputs, so beside the other features the edges would give the hidden ones away.
  if (request.kind === 'edges' && !request.withProtected && model.settings.protectedAttributes === true)
    throw withheld(`The edges of ${model.id} come from protected attributes`);
  const view = await openView(subject);
  const { canvas } = view;
  async function* drawn(): AsyncIterable<Block> {
    const courses = view.drawCourses();
    while (!(await courses.next()).done) yield canvas.takeBlock();
  }
  switch (request.kind) {
    case 'features':
      return { columns: { node: 'integer' }, numbers: canvas.featureNames, blocks: drawn() };
    case 'edges':
      return {
        columns: { source: 'integer', target: 'integer', relation: 'text', weight: 'float' },
        blocks: drawn(),
      };
    default:
      return { columns: NODE_COLUMNS, blocks: nodeBlocks(subject, view) };
  }
}

async function openView(subject: Subject) {
  const { database, request, model } = subject;
  const wanted = coursesAtDay(subject);
  const trained = await TrainedModel.open(model, await readFits(database, model.id));
  const fits = [...new Set(wanted.map(({ course, day }) => trained.fitsAt(course, day).main))];
  if (fits.length === 0) throw new UserError('NOT_FOUND', 'There is no course to export.');
  if (fits.length > 1)
    throw new UserError(
      'BAD_USER_INPUT',
      'At that day these courses are at different stages, and each stage has inputs of its own. Give a stage, or choose fewer courses.',
    );
  const network = trained.networkOf(fits[0]);
  const viewer = network.viewer?.();
  if (!viewer)
    throw new UserError(
      'UNSUITABLE_DATA',
      `${commandLineName(model.architecture)} has no viewer, so its inputs cannot be exported.`,
    );

  const canvas = new ViewCanvas(subject, viewer.features);
  const reader = new CourseReader(database, request.dataset);
  const read = async (key: string): Promise<CourseRecord | undefined> =>
    model.attribute === null
      ? (await reader.courses([{ key }], needsOf(trained))).at(0)
      : reader.everyone(model.attribute, null);

  /** Yields each course once it is drawn. */
  async function* drawCourses(): AsyncGenerator<CourseRecord> {
    for (const { course: head, day } of wanted) {
      const course = await read(head.key);
      if (!course?.enrollments.length) continue;
      const observations = observer(course, trained.settings)(course.enrollments[0], day)
        .classmates()
        .filter(({ learner }) => subject.showsLearner(learner))
        .filter((observation) => network.readableDays({ observation, days: [day] }).length > 0);
      if (observations.length === 0) continue;
      await Session.with(await installedProcessor(), network.scope, fits[0].weights, async (session) =>
        viewer?.draw(observations, canvas, network, session),
      );
      yield course;
    }
  }
  return { canvas, trained, read, drawCourses };
}

async function* nodeBlocks({ database, model }: Subject, view: View): AsyncIterable<Block> {
  const { split } = await readDocument(database, model.id, 'test');
  const parts = new Map(
    PARTS.flatMap((part) => split[part].map((enrollment) => [JSON.stringify(enrollment), part])),
  );
  const labelOf = labeler(model);
  const { horizon } = view.trained.settings;

  for await (const drawn of view.drawCourses()) {
    const nodes = view.canvas.takeNodes();
    const labels = new Map<NumberedNode, string>();
    const learners = nodes.filter(({ type }) => type === 'learner');
    // Stored learners may be of other courses.
    for (const [key, own] of groupBy(learners, ({ course }) => course ?? EVERYONE)) {
      const course = key === drawn.key ? drawn : await view.read(key);
      const enrollments = new Map(course?.enrollments.map((each) => [each.learner, each]));
      for (const node of own) {
        const [enrollment, day] = [enrollments.get(node.learner ?? ''), node.day ?? NaN];
        if (!course || !enrollment) continue;
        const isJudged = day <= lastJudgedDay(course, horizon);
        const label =
          model.target !== 'INACTIVITY'
            ? labelOf(enrollment)
            : isJudged
              ? Number(isSilent(enrollment, day, horizon))
              : null;
        if (label !== null) labels.set(node, model.classes[label]);
      }
    }
    yield {
      rows: nodes.map((node) => {
        const { number, type, learner = null, course = EVERYONE, day, key = null, isStored = false } = node;
        const part = type === 'learner' ? parts.get(JSON.stringify([course, learner])) : null;
        const place = [courseOrNull(course), day === undefined ? null : dayOrNull(day)];
        return [number, type, learner, ...place, key, labels.get(node) ?? null, part ?? null, isStored];
      }),
    };
  }
}
