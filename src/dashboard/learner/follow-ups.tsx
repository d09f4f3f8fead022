import { useMutation } from '@apollo/client/react';
import { Group, Stack, Text, Timeline } from '@mantine/core';
import { Check, FlagOff, Mail } from 'lucide-react';
import type { PanelQuery } from '../api/use-panel-query.ts';
import { Confirmed } from '../parts/confirmed.tsx';
import { UNDO_FOLLOW_UP } from '../parts/follow-up-button.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { chance, line, timeText } from '../parts/wording.ts';
import type { Enrollment } from './query.ts';

export function FollowUps({
  query,
  enrollment: { followUps },
}: {
  query: PanelQuery<unknown>;
  enrollment: Enrollment;
}) {
  const [undo] = useMutation(UNDO_FOLLOW_UP);
  return (
    <Panel title="Follow-ups" hint="What advisers have done. No model reads these." query={query}>
      {() =>
        followUps.length === 0 ? (
          <Notice icon={Mail} title="Nobody has followed up yet">
            Record a contact with the button at the top of the page.
          </Notice>
        ) : (
          <Timeline active={followUps.length} bulletSize={24} lineWidth={1}>
            {followUps.map(({ id, kind, at, by, note, risk }) => (
              <Timeline.Item
                key={id}
                bullet={kind === 'CONTACT' ? <Check size={13} /> : <FlagOff size={13} />}
              >
                <Group justify="space-between" align="start" wrap="nowrap">
                  <Stack gap={2} miw={0}>
                    <Text fw={500}>{kind === 'CONTACT' ? 'Contacted' : 'Flag marked wrong'}</Text>
                    <Text size="xs" c="dimmed">
                      {line(timeText(at), by, risk !== null && `Risk then: ${chance(risk)}`)}
                    </Text>
                    {note && <Text style={{ whiteSpace: 'pre-line' }}>{note}</Text>}
                  </Stack>
                  <Confirmed
                    label="Undo"
                    question="Delete this follow-up, with its note?"
                    act={() => undo({ variables: { id } })}
                  />
                </Group>
              </Timeline.Item>
            ))}
          </Timeline>
        )
      }
    </Panel>
  );
}
