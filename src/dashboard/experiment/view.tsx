import { Select } from '@mantine/core';
import { Navigate } from 'react-router';
import type { Enum } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { IntervalChart } from '../charts/interval.tsx';
import { NoSuch } from '../parts/no-such.tsx';
import { Cautions } from '../parts/notice.tsx';
import { Awaited, Page } from '../parts/page.tsx';
import { Panel } from '../parts/panel.tsx';
import { countOf, line, targetName, timeText } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { Curve } from './curve.tsx';
import { EXPERIMENT } from './query.ts';
import { ResultTable, Winner } from './results.tsx';

const METRICS: Record<Enum<'Metric'>, string> = {
  AUC: 'AUC',
  ACCURACY: 'Accuracy',
  MACRO_F1: 'Macro-F1',
  WEIGHTED_F1: 'Weighted F1',
  F1: 'F1',
  PRECISION: 'Precision',
  RECALL: 'Recall',
  BRIER: 'Brier score (lower is better)',
  ECE: 'Calibration error (lower is better)',
};

export default function ExperimentView() {
  const { text, change, linkTo } = useAddress();
  const dataset = useDataset().name;
  const chosen = (Object.keys(METRICS) as Enum<'Metric'>[]).find((metric) => metric === text('metric'));
  const query = usePanelQuery(EXPERIMENT, { experiment: text('experiment') ?? '', metric: chosen });
  return (
    <Awaited query={query}>
      {({ experiment }) => {
        if (!experiment) return <NoSuch kind="experiment" />;
        if (experiment.dataset.name !== dataset)
          return (
            <Navigate
              replace
              to={linkTo('/experiment', { dataset: experiment.dataset.name, experiment: experiment.id })}
            />
          );
        const { rows, axis } = experiment;
        const metric = chosen ?? experiment.metric;
        return (
          <Page
            title={experiment.title}
            trail={[{ label: 'Models', to: linkTo('/models') }]}
            summary={line(
              targetName(experiment),
              countOf(experiment.trainings, 'training'),
              timeText(experiment.createdAt),
            )}
            actions={
              <Select
                aria-label="Metric"
                w={260}
                value={metric}
                onChange={(value) => change({ metric: value })}
                data={Object.entries(METRICS).map(([value, label]) => ({ value, label }))}
              />
            }
          >
            <Cautions lines={experiment.warnings} />
            <Winner query={query} winner={experiment.winner} />
            <Panel title={METRICS[metric]} hint={experiment.protocol} query={query}>
              {() =>
                axis !== null && rows.every(({ variant }) => variant.at !== null) ? (
                  <Curve axis={axis} rows={rows} />
                ) : (
                  <IntervalChart
                    label={METRICS[metric]}
                    rows={rows.map(({ variant, score }) => ({
                      name: variant.name,
                      estimate: score,
                      lack: 'no score',
                    }))}
                  />
                )
              }
            </Panel>
            <Panel
              title="Variants"
              hint="Means over the splits, with 95% intervals. p is corrected for the table’s other tests: hold it against 0.05."
              query={query}
            >
              {() => <ResultTable rows={rows} />}
            </Panel>
          </Page>
        );
      }}
    </Awaited>
  );
}
