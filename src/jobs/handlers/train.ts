import { newId } from '../../domain/new-id.ts';
import { partOf } from '../../domain/progress.ts';
import { documentModel } from '../../learning/card/document.ts';
import { needsStays } from '../../learning/cohort.ts';
import { learn } from '../../learning/learn.ts';
import { parseSettings } from '../../learning/settings.ts';
import { architectureNamed } from '../../models/registry.ts';
import { listCourses } from '../../store/courses.ts';
import { publishModel } from '../../store/models.ts';
import { openProcessor } from '../../tensor/processor.ts';
import { selectCourses } from '../course-selection.ts';
import type { TrainRequest } from '../requests.ts';
import { challenge } from './challenge.ts';
import { CourseReader } from './course-reader.ts';
import { type Handler, requireWholeDataset } from './handler.ts';

export const handle: Handler = async (database, job, progress) => {
  const request = job.request as TrainRequest;
  const dataset = await requireWholeDataset(database, job.dataset);
  const processor = await openProcessor(request.device, partOf(progress, 0, 0.01));

  progress(0.01, 'reading the courses');
  const all = await listCourses(database, [dataset.name]);
  const tested = request.testCourses === null ? [] : selectCourses(all, request.testCourses);
  const selected = new Set([...selectCourses(all, request.courses), ...tested]);
  const wanted = all.filter((course) => selected.has(course));

  const { attribute, testLearners } = request;
  const architecture = architectureNamed(request.architecture);
  const settings = parseSettings(architecture, request.settings);
  const reader = new CourseReader(database, dataset.name);
  const courses =
    attribute === null
      ? await reader.courses(wanted, needsStays(architecture, settings))
      : [await reader.everyone(attribute, request.courses === null ? null : await reader.learnersOf(wanted))];

  const test = testLearners
    ? { learners: testLearners }
    : request.testCourses === null
      ? null
      : attribute === null
        ? { courses: tested.map(({ key }) => key) }
        : { learners: await reader.learnersOf(tested) };
  const lesson = { ...request, architecture, settings, test };
  const learned = await learn(courses, lesson, processor, partOf(progress, 0.05, 0.92));
  const { verdict, ...documents } = await documentModel(
    courses,
    learned,
    processor,
    partOf(progress, 0.92, 1),
  );

  const model = {
    ...learned.model,
    verdict,
    id: newId('model'),
    dataset: dataset.name,
    datasetRevision: dataset.revision,
    architecture: request.architecture,
  };
  const ruling = await challenge(database, { model, ...documents });
  await publishModel(database, job, model, { fits: learned.fits, documents, ruling });
};
