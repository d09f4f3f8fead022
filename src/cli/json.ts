// What --json prints comes from the GraphQL schema itself, so the two cannot drift apart.
import type { Services } from '../jobs/services.ts';

const METRICS =
  '{ count auc accuracy macroF1 weightedF1 brier ece averagePrecision precision recall f1 byClass { label actual predicted precision recall f1 } }';

export const DATASET_FIELDS = `id name simulated updating primaryTarget
  counts { learners courses enrollments resources videos concepts schools assessments submissions ties events }
  lastImport { format warnings files { name kind rows skipped { reason rows firstRows } notes columns { name role protected note } } }`;

export const MODEL_FIELDS = `id dataset { name } architecture target attribute classes adverseClasses cuts day stageCount courses seed settings device current
  standing { reason } decisionWeights card { skill verdict }
  parameterCount refitted leak warnings createdAt bestEpoch split { description training validation test }
  metrics ${METRICS} majorityBaseline ${METRICS} metricsByDay { day metrics ${METRICS} }
  cohort { minCourses sample } metricsByCourseCount { leastCourses mostCourses metrics ${METRICS} }
  metricsByStage { stage metrics ${METRICS} } history { stage epoch trainingLoss validationLoss validationAuc seconds }`;

const withIntervals = (...names: string[]) => names.map((name) => `${name} { value low high }`).join(' ');
const SCORES = `{ predictions learners ece ${withIntervals('auc', 'listAuc', 'accuracy', 'macroF1', 'precision', 'recall', 'brier')} }`;

export const CARD_FIELDS = `skill verdict markdown courses { course training validation test } classes { label training validation test }
  calibrations { stage temperature biases } overall ${SCORES} confusion reliability { count promised observed }
  byDay { day scores ${SCORES} } byStage { stage scores ${SCORES} } byCourse { course scores ${SCORES} }
  comparison { days model ${SCORES} baselines { name scores ${SCORES} ${withIntervals('listAucGain', 'accuracyGain', 'brierGain')} } }
  top { share promised ${withIntervals('precision', 'recall')} }
  fairness { summary findings { attribute group rate text }
    groups { attribute group learners ${withIntervals('missed', 'falseAlarms', 'wrong')} } }`;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined));
}

export async function selection<Data = Record<string, unknown>>(
  services: Services,
  query: string,
  variables = {},
): Promise<Data> {
  const { executeOnce } = await import('../api/apollo.ts');
  const { data, errors } = await executeOnce(services, query, variables);
  if (errors) throw new Error(errors[0].message);
  return data as Data;
}

export async function printModelJson(services: Services, id: string): Promise<void> {
  printJson(
    (await selection(services, `query ($id: ID!) { model(id: $id) { ${MODEL_FIELDS} } }`, { id })).model,
  );
}
