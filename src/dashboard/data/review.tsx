import { useMutation } from '@apollo/client/react';
import { Button, Grid, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Confirmed } from '../parts/confirmed.tsx';
import { Notice } from '../parts/notice.tsx';
import { Awaited } from '../parts/page.tsx';
import { Panel } from '../parts/panel.tsx';
import { bytesText, timeText } from '../parts/wording.ts';
import { useAddress } from '../shell/address.ts';
import { DropZone } from './drop-zone.tsx';
import { Understood } from './understood.tsx';

const UPLOAD = graphql(`
  query Upload($id: ID!) {
    uploadLimits {
      bytes
      files
    }
    upload(id: $id) {
      id
      dataset
      expiresAt
      files {
        name
        bytes
      }
    }
  }
`);

const DISCARD_UPLOAD = graphql(`
  mutation DiscardUpload($id: ID!) {
    discardUpload(id: $id)
  }
`);

const LISTED = 12;

export function Review({ upload: id }: { upload: string }) {
  const { linkTo, goTo } = useAddress();
  const query = usePanelQuery(UPLOAD, { id });
  const [discard] = useMutation(DISCARD_UPLOAD, {
    variables: { id },
    update: (cache) => cache.evict({ id: cache.identify({ __typename: 'Upload', id }) }),
  });
  const [additions, setAdditions] = useState(0);
  const onAdded = () => {
    query.retry();
    setAdditions(additions + 1);
  };
  return (
    <Awaited query={query}>
      {({ upload, uploadLimits }) => {
        if (!upload || !uploadLimits)
          return (
            <Notice
              title="This upload is gone"
              action={
                <Button component={Link} to={linkTo('/data')}>
                  Start again
                </Button>
              }
            >
              It was imported or discarded, or it expired.
            </Notice>
          );
        const files = (
          <Panel
            title="Files"
            hint={`They are deleted once imported, or on ${timeText(upload.expiresAt)}.`}
            query={query}
            actions={
              <Confirmed
                label="Discard"
                question="Delete these files from the server?"
                act={() => discard().then(() => goTo(linkTo('/data')))}
              />
            }
          >
            {() => (
              <Stack gap={6}>
                {upload.files.slice(0, LISTED).map(({ name, bytes }) => (
                  <Group key={name} justify="space-between" wrap="nowrap">
                    <Text truncate title={name}>
                      {name}
                    </Text>
                    <Text c="dimmed" size="xs" flex="none">
                      {bytesText(bytes)}
                    </Text>
                  </Group>
                ))}
                {upload.files.length > LISTED && (
                  <Text c="dimmed">and {upload.files.length - LISTED} more</Text>
                )}
                <DropZone
                  small
                  limits={uploadLimits}
                  pathFor={() => `/uploads/${encodeURIComponent(id)}`}
                  onSent={onAdded}
                />
              </Stack>
            )}
          </Panel>
        );
        return (
          <Grid>
            <Understood upload={upload} additions={additions} files={files} />
          </Grid>
        );
      }}
    </Awaited>
  );
}
