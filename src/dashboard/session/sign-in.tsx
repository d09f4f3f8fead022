import { Button, Center, Code, Stack, Text, TextInput, Title } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import { Logo } from '../shell/logo.tsx';
import { hasToken, keepToken } from './token.ts';

const REFUSED = 'The server refused that token. It may be mistyped or revoked.';

export function SignIn({ refusal }: { refusal: string }) {
  const [token, setToken] = useState('');
  const [problem, setProblem] = useState(hasToken() && (/expired/i.test(refusal) ? refusal : REFUSED));
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    // A new page, so that nothing which another caller read stays in the cache.
    if (keepToken(token)) location.reload();
    else setProblem('That is not a token: it is empty, or has characters that no token has. Copy it again.');
  };
  return (
    <Center component="main" h="100dvh" p="md">
      <form className="surface" onSubmit={submit}>
        <Stack p="xl" maw={420}>
          <Logo />
          <Title order={1}>Sign in</Title>
          <Text c="dimmed">
            Paste the token that an admin gave you, or the link that <Code>learnergraph start</Code> printed.
          </Text>
          <TextInput
            label="Token"
            type="password"
            autoComplete="off"
            autoFocus
            value={token}
            error={problem}
            onChange={(event) => setToken(event.target.value)}
          />
          <Button type="submit">Sign in</Button>
        </Stack>
      </form>
    </Center>
  );
}
