import { newId } from '../../domain/new-id.ts';
import { partOf } from '../../domain/progress.ts';
import { documentModel } from '../../learning/card/document.ts';
import { learn } from '../../learning/learn.ts';
import { publishModel } from '../../store/models.ts';
import type { TrainRequest } from '../requests.ts';
import { challenge } from './challenge.ts';
import { inParts } from './in-parts.ts';
import { readLesson } from './lesson-reader.ts';

export const handle = inParts(async ({ database, job, dataset, processor, ledger, progress }) => {
  const request = job.request as TrainRequest;
  progress(0.01, 'reading the courses');
  const { courses, lesson } = await readLesson(database, request);
  const learned = await learn(courses, lesson, processor, partOf(progress, 0.05, 0.92), ledger);
  if (job.leader) return;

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
});
