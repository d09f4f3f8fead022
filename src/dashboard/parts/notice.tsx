// What stands in place of content: nothing to show, no right to see it, or a failure. Each says what to do next.
import { Alert, Button, Stack, Text, ThemeIcon } from '@mantine/core';
import { CircleAlert, Inbox, Lock, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { failureOf } from '../api/failure.ts';
import { useSession } from '../session/session.ts';

interface Props {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ icon: Icon = Inbox, title, action, children }: Props) {
  return (
    <Stack align="center" gap={6} py="lg" px="md" ta="center">
      <ThemeIcon variant="light" color="gray" size={40} radius="xl" mb={4}>
        <Icon size={19} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text c="dimmed" maw={460} mb={action ? 8 : 0} style={{ whiteSpace: 'pre-line' }}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}

export function NotAllowed({ what }: { what: string }) {
  const role = useSession().me.role.toLowerCase();
  return (
    <Notice icon={Lock} title={`${what} is not open to your role`}>
      You are signed in with the role {role}. If your work needs more, ask an admin.
    </Notice>
  );
}

export function Failed({ error, retry }: { error: unknown; retry: () => void }) {
  const { code, message } = failureOf(error);
  if (code === 'FORBIDDEN')
    return (
      <Notice icon={Lock} title="This is not open to your role">
        {message}
      </Notice>
    );
  return (
    <div role="alert">
      <Notice
        icon={CircleAlert}
        title="This could not be loaded"
        action={
          <Button variant="default" onClick={retry}>
            Try again
          </Button>
        }
      >
        {message}
      </Notice>
    </div>
  );
}

/** Why something that the user did has failed. */
export function Problem({ children }: { children: ReactNode }) {
  return (
    <Alert color="red" icon={<CircleAlert size={18} />} style={{ whiteSpace: 'pre-line' }}>
      {children}
    </Alert>
  );
}

export function ActionProblem({ error }: { error: unknown }) {
  return error ? <Problem>{failureOf(error).message}</Problem> : null;
}

/** What to know before trusting the rest. */
export function Cautions({ title, lines }: { title?: string; lines: (string | null)[] }) {
  const given = lines.filter((text) => text !== null);
  if (given.length === 0) return null;
  return (
    <Alert role="note" color="amber" title={title} icon={<TriangleAlert size={18} />}>
      <Stack gap={4}>
        {given.map((text, index) => (
          <Text key={index}>{text}</Text>
        ))}
      </Stack>
    </Alert>
  );
}
