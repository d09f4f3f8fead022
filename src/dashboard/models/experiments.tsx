import { Anchor, Table, Text } from '@mantine/core';
import { FlaskConical } from 'lucide-react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { countOf, line, targetName, timeText } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';

const EXPERIMENTS = graphql(`
  query Experiments($dataset: String!) {
    dataset(name: $dataset) {
      id
      experiments {
        id
        title
        target
        attribute
        trainings
        createdAt
      }
    }
  }
`);

export function Experiments() {
  const { linkTo } = useAddress();
  const query = usePanelQuery(EXPERIMENTS, { dataset: useDataset().name });
  return (
    <Panel title="Experiments" query={query}>
      {({ dataset }) =>
        !dataset?.experiments?.length ? (
          <Notice icon={FlaskConical} title="No experiments yet">
            Run one to compare networks on the same splits. It changes no prediction.
          </Notice>
        ) : (
          <Table>
            <Table.Tbody>
              {dataset.experiments.map((experiment) => (
                <Table.Tr key={experiment.id}>
                  <Table.Td>
                    <Anchor
                      component={Link}
                      fw={500}
                      to={linkTo('/experiment', { experiment: experiment.id })}
                    >
                      {experiment.title}
                    </Anchor>
                    <Text size="xs" c="dimmed">
                      {line(
                        targetName(experiment),
                        countOf(experiment.trainings, 'training'),
                        timeText(experiment.createdAt),
                      )}
                    </Text>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )
      }
    </Panel>
  );
}
