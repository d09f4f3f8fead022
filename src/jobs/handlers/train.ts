import { newId } from '../../domain/new-id.ts';
import { partOf } from '../../domain/progress.ts';
import { documentModel } from '../../learning/card/document.ts';
import { learn } from '../../learning/learn.ts';
import { publishModel } from '../../store/models.ts';
import { openProcessor } from '../../tensor/processor.ts';
import type { TrainRequest } from '../requests.ts';
import { challenge } from './challenge.ts';
import { type Handler, requireWholeDataset } from './handler.ts';
import { readLesson } from './lesson-reader.ts';

export const handle: Handler = async (database, job, progress) => {
  const request = job.request as TrainRequest;
  const dataset = await requireWholeDataset(database, job.dataset);
  const processor = await openProcessor(request.device, partOf(progress, 0, 0.01));

  progress(0.01, 'reading the courses');
  const { courses, lesson } = await readLesson(database, request);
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
