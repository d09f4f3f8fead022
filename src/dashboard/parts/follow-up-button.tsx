import { useApolloClient } from '@apollo/client/react';
import { Button, Group, Popover, Stack, Textarea } from '@mantine/core';
import type { ResultOf } from 'gql.tada';
import { Check, FlagOff, Mail } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../api/graphql.ts';
import { useAction } from '../api/use-action.ts';
import { useDataset, useSession } from '../session/session.ts';
import { ActionProblem } from './notice.tsx';
import { dateText, nameOf } from './wording.ts';

/** Each mutation returns these fields, so the cache updates every list and panel that shows the enrollment. */
export const FOLLOW_UPS = graphql(`
  fragment FollowUps on Enrollment {
    id
    lastContactedAt
    flaggedWrong
    learner {
      id
      key
      name
    }
    course {
      id
      key
    }
    followUps {
      id
      kind
      at
      recordedAt
      by
      note
      risk
    }
  }
`);

const RECORD_CONTACT = graphql(
  `
    mutation RecordContact($input: FollowUpInput!) {
      recordContact(input: $input) {
        id
        enrollment {
          ...FollowUps
        }
      }
    }
  `,
  [FOLLOW_UPS],
);

const MARK_FLAG_WRONG = graphql(
  `
    mutation MarkFlagWrong($input: FollowUpInput!) {
      markFlagWrong(input: $input) {
        id
        enrollment {
          ...FollowUps
        }
      }
    }
  `,
  [FOLLOW_UPS],
);

export const UNDO_FOLLOW_UP = graphql(
  `
    mutation UndoFollowUp($id: ID!) {
      undoFollowUp(id: $id) {
        ...FollowUps
      }
    }
  `,
  [FOLLOW_UPS],
);

const [LONGEST_NOTE, LONGEST_NAME] = [2000, 200];

export function FollowUpButton({
  enrollment,
  small,
}: {
  enrollment: ResultOf<typeof FOLLOW_UPS>;
  small?: boolean;
}) {
  const { learner, course, lastContactedAt, flaggedWrong } = enrollment;
  const client = useApolloClient();
  const { run, isRunning, error } = useAction();
  const [isOpen, setOpen] = useState(false);
  const [note, setNote] = useState('');
  const input = {
    dataset: useDataset().name,
    course: course.key,
    learner: learner.key,
    by: useSession().me.name.slice(0, LONGEST_NAME),
    note: note.trim() || null,
  };
  const record = (mutate: () => Promise<unknown>) =>
    run(async () => {
      await mutate();
      setOpen(false);
      setNote('');
    });

  const isDone = flaggedWrong || lastContactedAt !== null;
  const label = flaggedWrong
    ? 'Flag marked wrong'
    : lastContactedAt
      ? `Contacted ${dateText(lastContactedAt)}`
      : 'Follow up';
  const Icon = flaggedWrong ? FlagOff : isDone ? Check : Mail;
  return (
    <Popover
      opened={isOpen}
      onChange={setOpen}
      position="bottom-end"
      width={340}
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <Button
          size={small ? 'xs' : 'sm'}
          variant={isDone ? 'light' : small ? 'default' : 'filled'}
          fw={500}
          leftSection={<Icon size={14} />}
          aria-label={`${label}: ${nameOf(learner)}`}
          onClick={() => setOpen(!isOpen)}
        >
          {label}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <Textarea
            label="Note"
            description="Optional. Colleagues who see this learner can read it."
            rows={3}
            maxLength={LONGEST_NOTE}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
          <ActionProblem error={error} />
          <Group gap="xs" grow>
            <Button
              size="xs"
              px="xs"
              disabled={isRunning}
              onClick={() => record(() => client.mutate({ mutation: RECORD_CONTACT, variables: { input } }))}
            >
              Mark as contacted
            </Button>
            <Button
              size="xs"
              px="xs"
              variant="default"
              disabled={isRunning || flaggedWrong}
              onClick={() => record(() => client.mutate({ mutation: MARK_FLAG_WRONG, variables: { input } }))}
            >
              The flag is wrong
            </Button>
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
