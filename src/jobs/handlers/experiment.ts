import type { CourseRecord } from '../../domain/course.ts';
import { newId } from '../../domain/new-id.ts';
import { partOf, type Progress } from '../../domain/progress.ts';
import { needsOf } from '../../learning/cohort.ts';
import { conduct } from '../../learning/experiments/conduct.ts';
import { axisOf, fullSettingsOf, variantsOf } from '../../learning/experiments/design.ts';
import { foldCountOf } from '../../learning/experiments/resampling.ts';
import { runTrial, type RunTrials } from '../../learning/experiments/trial.ts';
import type { Ledger } from '../../learning/ledger.ts';
import { architectureNamed } from '../../models/registry.ts';
import { publishExperiment } from '../../store/experiments.ts';
import type { Processor } from '../../tensor/processor.ts';
import type { ExperimentRequest } from '../experiment-request.ts';
import { inParts } from './in-parts.ts';
import { readLesson } from './lesson-reader.ts';

export const handle = inParts(async ({ database, job, dataset, processor, ledger, progress }) => {
  const request = job.request as ExperimentRequest;
  progress(0.01, 'reading the courses');
  const networks = variantsOf(request).map((variant) => ({
    architecture: architectureNamed(variant.architecture),
    settings: fullSettingsOf(variant),
  }));
  const { courses, lesson } = await readLesson(database, request, needsOf(...networks));
  const { variants, warnings, ...findings } = await conduct(courses, request, lesson.test, (trainings) =>
    runnerOf(courses, trainings, processor, ledger, partOf(progress, 0.02, 1)),
  );
  if (job.leader) return;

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
});

function runnerOf(
  courses: CourseRecord[],
  total: number,
  processor: Processor,
  ledger: Ledger,
  progress: Progress,
): RunTrials {
  let asked = 0;
  return (trials) =>
    ledger.complete(
      trials.map((trial) => {
        const number = ++asked;
        const part = partOf(progress, (number - 1) / total, number / total);
        const report: Progress = (fraction, message) =>
          part(fraction, `training ${number} of ${total}: ${trial.title}, ${message}`);
        return () => runTrial(courses, trial, processor, report);
      }),
    );
}
