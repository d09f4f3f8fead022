import { Button } from '@mantine/core';
import { Link, Navigate } from 'react-router';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { JOB, JobPanel } from '../jobs/job-panel.tsx';
import { useSession } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { Contents } from './contents.tsx';

export function Importing({ job: id }: { job: string }) {
  const { text, linkTo } = useAddress();
  const job = usePanelQuery(JOB, { id }).data?.job;
  const imported = useSession().datasets.find(
    ({ name }) => job?.state === 'SUCCEEDED' && name === job.dataset?.name,
  );
  // The header then names the dataset that the report is of.
  if (imported && imported.name !== text('dataset'))
    return <Navigate replace to={linkTo('/data', { dataset: imported.name, job: id })} />;
  const next = imported
    ? imported.currentModel
      ? { label: 'Open the courses', to: linkTo('/', { dataset: imported.name }) }
      : { label: 'Train a model', to: linkTo('/models', { dataset: imported.name, train: 'yes' }) }
    : job?.state !== 'SUCCEEDED' && {
        label: 'Back to the files',
        to: linkTo('/data', { upload: text('upload') }),
      };
  return (
    <>
      <JobPanel
        id={id}
        next={
          next && (
            <Button component={Link} to={next.to} size="xs">
              {next.label}
            </Button>
          )
        }
      />
      {imported && <Contents dataset={imported.name} />}
    </>
  );
}
