// Experiments as JSON and as CSV.
import { METRIC_NAMES, METRICS, type Metric } from '../domain/experiment.ts';
import { commandLineName } from '../domain/wording.ts';
import type { Services } from '../jobs/services.ts';
import { rowsOf } from '../learning/experiments/summary.ts';
import { writeCsv } from './csv-file.ts';
import { publishedFor, type Shown } from './experiment-report.ts';
import { selection } from './json.ts';

const FIELDS = Object.values(METRICS).map(({ field }) => field);
const SCORES = `{ count ${FIELDS.join(' ')} confusion byClass { label actual predicted precision recall f1 } }`;
const MEASURED = `{ metrics ${SCORES} majorityBaseline ${SCORES} }`;

export const EXPERIMENT_HEAD = `id dataset { name } kind title target attribute seed metric splitting folds repeats
  protocol axis trainings warnings createdAt`;

const EXPERIMENT = `query ($id: ID!, $metric: Metric) { experiment(id: $id) { ${EXPERIMENT_HEAD}
  winner { name settings trainCommand test ${MEASURED} }
  rows(metric: $metric) {
    variant {
      name series at architecture day settings problem leak parameterCount seconds epochSeconds metrics ${SCORES}
      metricsByDay { day metrics ${SCORES} } metricsByStage { stage metrics ${SCORES} }
    }
    score { mean deviation low high values } majorityBaseline
    difference { reference { name } mean deviation low high p adjustedP }
  } } }`;

export async function experimentJson(services: Services, id: string, metric?: Metric): Promise<unknown> {
  return (await selection(services, EXPERIMENT, { id, metric })).experiment;
}

const HEADER =
  `experiment title variant series at metric splits mean sd low high majority reference difference
  difference_low difference_high p adjusted_p test paper leaks problem`.split(/\s+/);

/** A row for each variant and metric. */
export function writeScores(file: string, all: Shown[]): Promise<void> {
  const rows = all.flatMap((shown) =>
    METRIC_NAMES.flatMap((metric) =>
      rowsOf(shown.experiment, shown.variants, metric).map(
        ({ variant, score, majorityBaseline, difference }) => [
          ...[shown.experiment.id, shown.experiment.title, variant.name, variant.series, variant.at],
          ...[commandLineName(metric), variant.splits.length],
          ...[score?.mean, score?.deviation, score?.low, score?.high, majorityBaseline],
          ...[difference?.reference.name, difference?.mean, difference?.low, difference?.high],
          ...[difference?.p, difference?.adjustedP],
          variant.test?.metrics[METRICS[metric].field],
          publishedFor(shown, variant)[metric],
          variant.leak !== null,
          variant.problem,
        ],
      ),
    ),
  );
  return writeCsv(file, [HEADER, ...rows]);
}
