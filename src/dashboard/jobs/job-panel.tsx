import { skipToken, useApolloClient, useMutation, useSubscription } from '@apollo/client/react';
import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { usePrevious } from '@mantine/hooks';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { LossCurves } from '../charts/loss-curves.tsx';
import { Confirmed } from '../parts/confirmed.tsx';
import { Cautions, Notice, Problem } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { line, modelName, percent, timeText } from '../parts/wording.ts';
import { useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { isActive, type Job, JOB_DETAILS, JOB_SUMMARY, JOB_UPDATED, refreshScreen } from './operations.ts';
import { durationOf, JOB_NAMES, StateBadge } from './wording.tsx';

export const JOB = graphql(
  `
    query Job($id: ID!) {
      job(id: $id) {
        ...JobDetails
      }
    }
  `,
  [JOB_DETAILS],
);
const CANCEL_JOB = graphql(
  `
    mutation CancelJob($id: ID!) {
      cancelJob(id: $id) {
        ...JobSummary
      }
    }
  `,
  [JOB_SUMMARY],
);

/** Where a proxy lets no WebSocket through, this keeps the panel moving. */
const POLL_MS = 3000;

/** `next` is offered once the job has ended. */
export function JobPanel({ id, next }: { id: string; next?: ReactNode }) {
  const client = useApolloClient();
  const query = usePanelQuery(JOB, { id }, { pollInterval: POLL_MS });
  const job = query.data?.job;
  const isLive = job ? isActive(job) : false;
  // Each event lands in the cache, and so in `job`.
  useSubscription(JOB_UPDATED, isLive ? { variables: { id }, ignoreResults: true } : skipToken);
  const hasJustEnded = usePrevious(isLive) === true && !isLive;
  useEffect(() => {
    if (hasJustEnded) void refreshScreen(client);
  }, [client, hasJustEnded]);

  const [cancel] = useMutation(CANCEL_JOB, { variables: { id } });
  const mayCancel = useMay(job && ['IMPORT', 'FORGET', 'DELETE'].includes(job.kind) ? 'DATA' : 'MODELS');
  return (
    <Panel
      title={job ? JOB_NAMES[job.kind] : 'Job'}
      hint={job && line(job.model && modelName(job.model), timeText(job.createdAt), durationOf(job))}
      actions={
        isLive &&
        mayCancel && (
          <Confirmed
            label="Cancel"
            question="Stop this job? What it has not finished is lost."
            act={() => cancel()}
          />
        )
      }
      query={query}
      height={60}
    >
      {() =>
        job ? (
          <Details job={job} next={isLive ? null : next} />
        ) : (
          <Notice title="There is no such job">It may have been deleted with its model.</Notice>
        )
      }
    </Panel>
  );
}

function Details({ job, next }: { job: Job; next: ReactNode }) {
  const { linkTo } = useAddress();
  const { state, progress, message, error, warnings, history, model, experiment } = job;
  const result = experiment
    ? { label: 'Open the results', to: linkTo('/experiment', { experiment: experiment.id }) }
    : job.kind === 'TRAIN' && model
      ? { label: 'Open the model card', to: linkTo('/model', { model: model.id }) }
      : job.kind === 'PREDICT' && state === 'SUCCEEDED' && { label: 'Open the courses', to: linkTo('/') };
  return (
    <Stack gap="sm">
      <Group gap="sm">
        <span role="status">
          <StateBadge state={state} />
        </span>
        <Text c="dimmed" flex={1}>
          {isActive(job) && (message ?? 'Waiting for its turn')}
        </Text>
        {isActive(job) && <Text fw={500}>{percent(progress)}</Text>}
        {result && (
          <Button component={Link} to={result.to} size="xs" variant="light">
            {result.label}
          </Button>
        )}
        {next}
      </Group>
      {isActive(job) && (
        <Progress aria-label="Progress" value={Math.round(100 * progress)} transitionDuration={300} />
      )}
      {error && state === 'FAILED' && <Problem>{error}</Problem>}
      <Cautions lines={warnings} />
      {history.length > 0 && (
        <div>
          <LossCurves history={history} />
        </div>
      )}
    </Stack>
  );
}
