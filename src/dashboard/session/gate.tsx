import { useApolloClient, useReactiveVar } from '@apollo/client/react';
import { Center, Loader } from '@mantine/core';
import { useDidUpdate, useWindowEvent } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { tokenRefusal } from '../api/client.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { refreshScreen } from '../jobs/operations.ts';
import { Failed } from '../parts/notice.tsx';
import { type Session, SESSION, SessionContext } from './session.ts';
import { SignIn } from './sign-in.tsx';

/** Draws its children once the server has said who is calling. */
export function SessionGate({ children }: { children: ReactNode }) {
  const { data, error, retry } = usePanelQuery(SESSION, {});
  const refusal = useReactiveVar(tokenRefusal);
  if (refusal !== null) return <SignIn refusal={refusal} />;
  if (data)
    return (
      <KeptCurrent session={data} askAgain={retry}>
        {children}
      </KeptCurrent>
    );
  return (
    <Center component="main" h="100dvh" aria-busy={!error}>
      {error ? <Failed error={error} retry={retry} /> : <Loader role="status" aria-label="Loading" />}
    </Center>
  );
}

/** Another model may become current while a tab stays open. */
function KeptCurrent({
  session,
  askAgain,
  children,
}: {
  session: Session;
  askAgain: () => void;
  children: ReactNode;
}) {
  const client = useApolloClient();
  useDidUpdate(askAgain, [useLocation().key]);
  useWindowEvent('focus', askAgain);
  // Or the new model would be named beside the old one's risks.
  const models = session.datasets.flatMap(({ currentModel, stagedModel }) => [
    currentModel?.id,
    stagedModel?.id,
  ]);
  useDidUpdate(() => void refreshScreen(client), [models.join()]);
  return <SessionContext value={session}>{children}</SessionContext>;
}
