import type { CourseRecord } from '../../domain/course.ts';
import { newId } from '../../domain/new-id.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { needsOf } from '../../learning/cohort.ts';
import { conduct } from '../../learning/experiments/conduct.ts';
import { axisOf, fullSettingsOf, variantsOf } from '../../learning/experiments/design.ts';
import { foldCountOf } from '../../learning/experiments/resampling.ts';
import { type Outcome, runTrial, type RunTrials } from '../../learning/experiments/trial.ts';
import { architectureNamed } from '../../models/registry.ts';
import { publishExperiment } from '../../store/experiments.ts';
import { openProcessor, type Processor } from '../../tensor/processor.ts';
import type { ExperimentRequest } from '../experiment-request.ts';
import { type Handler, requireWholeDataset } from './handler.ts';
import { readLesson } from './lesson-reader.ts';

export const handle: Handler = async (database, job, progress) => {
  const request = job.request as ExperimentRequest;
  const dataset = await requireWholeDataset(database, job.dataset);
  const processor = await openProcessor(request.device, partOf(progress, 0, 0.01));

  progress(0.01, 'reading the courses');
  const networks = variantsOf(request).map((variant) => ({
    architecture: architectureNamed(variant.architecture),
    settings: fullSettingsOf(variant),
  }));
  const { courses, lesson } = await readLesson(database, request, needsOf(...networks));
  const { variants, warnings, ...findings } = await conduct(courses, request, lesson.test, (trainings) =>
    oneByOne(courses, trainings, processor, partOf(progress, 0.02, 1)),
  );

  const { kind, title, attribute, testCourses, seed, metric, splitting, repeats } = request;
  const experiment = {
    ...{ kind, title, attribute, testCourses, seed, metric, splitting, repeats, ...findings },
    id: newId('experiment'),
    dataset: dataset.name,
    datasetRevision: dataset.revision,
    courses: request.courses,
    hasTestLearners: request.testLearners !== null,
    folds: foldCountOf(request),
    axis: axisOf(request),
    warnings: [...new Set([...warnings, processor.warning])].filter((text) => text !== null),
  };
  await publishExperiment(database, job, experiment, variants);
};

function oneByOne(
  courses: CourseRecord[],
  total: number,
  processor: Processor,
  progress: Progress,
): RunTrials {
  let done = 0;
  return async (trials) => {
    const outcomes: Outcome[] = [];
    for (const trial of trials) {
      const part = partOf(progress, done / total, ++done / total);
      const report: Progress = (fraction, message) =>
        part(fraction, `training ${done} of ${total}: ${trial.title}, ${message}`);
      outcomes.push(await runTrial(courses, trial, processor, report));
    }
    return outcomes;
  };
}
