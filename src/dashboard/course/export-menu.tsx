import { useApolloClient } from '@apollo/client/react';
import { Button, Menu, Modal } from '@mantine/core';
import { Download } from 'lucide-react';
import { send } from '../api/http.ts';
import { useAction } from '../api/use-action.ts';
import { ActionProblem } from '../parts/notice.tsx';
import { saveFile } from '../parts/save-file.ts';
import type { RankingVariables } from './ranking-query.ts';

export function ExportMenu({ variables }: { variables: RankingVariables }) {
  const client = useApolloClient();
  const { run, isRunning, error } = useAction();
  const { dataset, course, day } = variables;

  const saveList = async () => {
    const { rankingCsv } = await import('./ranking-csv.ts');
    saveFile(`${course}${day == null ? '' : `-day-${day}`}.csv`, await rankingCsv(client, variables));
  };
  const savePredictions = async (format: string) => {
    const response = await send(
      `/export/predictions.${format}?${new URLSearchParams({ dataset, courses: course }).toString()}`,
    );
    saveFile(`${course}-predictions.${format}`, await response.blob());
  };
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button size="xs" variant="default" loading={isRunning} leftSection={<Download size={14} />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => run(saveList)}>This list with its reasons, as CSV</Menu.Item>
          <Menu.Item onClick={() => run(() => savePredictions('csv'))}>
            The course’s predictions, as CSV
          </Menu.Item>
          <Menu.Item onClick={() => run(() => savePredictions('parquet'))}>
            The course’s predictions, as Parquet
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal
        opened={Boolean(error)}
        onClose={() => run(() => Promise.resolve())}
        title="Nothing was exported"
      >
        <ActionProblem error={error} />
      </Modal>
    </>
  );
}
