import type { Device, Target } from '../domain/model.ts';
import { readLearnerList } from './learner-list.ts';

export interface TrainingOptions {
  dataset: string;
  architecture?: string;
  target?: Target;
  attribute?: string;
  day?: number;
  courses?: string;
  testCourses?: string;
  testLearners?: string;
  seed?: number;
  set?: [string, unknown][];
  device?: Device;
  json?: boolean;
}

/** The options as a request takes them. */
export async function trainingInput<Options extends TrainingOptions>({
  testLearners,
  set,
  ...rest
}: Options) {
  return {
    ...rest,
    testLearners: testLearners === undefined ? null : await readLearnerList(testLearners),
    settings: Object.fromEntries(set ?? []),
  };
}
