import { useApolloClient } from '@apollo/client/react';
import { Anchor, Badge, Button, Group, Stack, Table, Text } from '@mantine/core';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { useAction } from '../api/use-action.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { ESTIMATE, Figure } from '../charts/interval.tsx';
import { score } from '../jobs/operations.ts';
import { NeedsModel, SkillBadge } from '../parts/model-note.tsx';
import { ActionProblem } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { Withheld } from '../parts/withheld.tsx';
import { count, line, modelName, timeText } from '../parts/wording.ts';
import { MODEL_SUMMARY, useDataset, useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';

const MODELS = graphql(
  `
    query Models($dataset: String!) {
      dataset(name: $dataset) {
        id
        counts {
          courses
        }
        models {
          ...ModelSummary
          current
          leak
          createdAt
          scoredCourseCount
          card {
            skill
            overall {
              listAuc {
                ...Interval
              }
            }
          }
        }
      }
    }
  `,
  [MODEL_SUMMARY, ESTIMATE],
);

export function ModelList() {
  const client = useApolloClient();
  const { linkTo } = useAddress();
  const mayScore = useMay('MODELS');
  const { run, isRunning, error } = useAction();
  const query = usePanelQuery(MODELS, { dataset: useDataset().name });
  return (
    <Panel
      title="Trained models"
      hint="List AUC is how often a model ranks two classmates rightly, with its 95% interval. Guessing gives 0.5."
      query={query}
      height={160}
    >
      {({ dataset }) =>
        !dataset?.models.length ? (
          <NeedsModel title="No model yet" task="train a model on this dataset" train="yes" />
        ) : (
          <Stack gap="xs">
            <ActionProblem error={error} />
            <Table highlightOnHover>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Model</Table.Th>
                  <Table.Th>List AUC</Table.Th>
                  <Table.Th>Verdict</Table.Th>
                  <Table.Th>Courses scored</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {dataset.models.map((model) => (
                  <Table.Tr key={model.id}>
                    <Table.Td>
                      <Group gap="xs">
                        <Anchor component={Link} fw={500} to={linkTo('/model', { model: model.id })}>
                          {modelName(model)}
                        </Anchor>
                        {model.current && <Badge variant="filled">Current</Badge>}
                      </Group>
                      <Text size="xs" c="dimmed">
                        {line(
                          timeText(model.createdAt),
                          model.day !== null && `For day ${model.day}`,
                          model.stageCount !== null && `${model.stageCount} stages`,
                        )}
                      </Text>
                    </Table.Td>
                    <Table.Td>
                      {model.card.overall ? <Figure estimate={model.card.overall.listAuc} /> : <Withheld />}
                    </Table.Td>
                    <Table.Td>
                      {model.leak === null ? (
                        <SkillBadge skill={model.card.skill} />
                      ) : (
                        <Badge color="red">Its test leaks</Badge>
                      )}
                    </Table.Td>
                    <Table.Td>
                      <Group justify="space-between" gap="xs">
                        <span>
                          {count(model.scoredCourseCount)} of {count(dataset.counts.courses)}
                        </span>
                        {mayScore && (
                          <Button
                            size="xs"
                            variant="default"
                            disabled={isRunning}
                            onClick={() => run(() => score(client, model))}
                          >
                            {model.scoredCourseCount > 0 ? 'Score again' : 'Score'}
                          </Button>
                        )}
                      </Group>
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Stack>
        )
      }
    </Panel>
  );
}
