import { useReactiveVar } from '@apollo/client/react';
import { Center, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { tokenRefusal } from '../api/client.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Failed } from '../parts/notice.tsx';
import { SESSION, SessionContext } from './session.ts';
import { SignIn } from './sign-in.tsx';

/** Draws its children once the server has said who is calling. */
export function SessionGate({ children }: { children: ReactNode }) {
  const { data, error, retry } = usePanelQuery(SESSION, {});
  const refusal = useReactiveVar(tokenRefusal);
  if (refusal !== null) return <SignIn refusal={refusal} />;
  if (data) return <SessionContext value={data}>{children}</SessionContext>;
  return (
    <Center component="main" h="100dvh" aria-busy={!error}>
      {error ? <Failed error={error} retry={retry} /> : <Loader role="status" aria-label="Loading" />}
    </Center>
  );
}
