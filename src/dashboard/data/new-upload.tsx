import { Anchor, Group, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { FileWithPath } from 'react-dropzone';
import { Link } from 'react-router';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Panel } from '../parts/panel.tsx';
import { countOf, timeText } from '../parts/wording.ts';
import { useChosenDataset, useSession } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { DropZone } from './drop-zone.tsx';

const UPLOADS = graphql(`
  query Uploads {
    uploadLimits {
      bytes
      files
    }
    uploads {
      id
      dataset
      createdAt
      files {
        name
        bytes
      }
    }
  }
`);

const LONGEST_NAME = 100;

export function NewUpload() {
  const { linkTo, goTo } = useAddress();
  const { datasets } = useSession();
  const chosen = useChosenDataset();
  const query = usePanelQuery(UPLOADS, {});
  const [into, setInto] = useState('new');
  const [name, setName] = useState('');
  const taken = new Set(datasets.map((dataset) => dataset.name));
  const datasetFor = (files: readonly FileWithPath[]) =>
    into === 'chosen' && chosen ? chosen.name : name.trim() || freshName(files[0], taken);
  return (
    <Panel title="Import" query={query}>
      {({ uploadLimits, uploads }) =>
        uploadLimits && (
          <Stack gap="sm">
            <Group gap="xs" align="start">
              {chosen && !chosen.simulated && (
                <SegmentedControl
                  aria-label="Import into"
                  value={into}
                  onChange={setInto}
                  data={[
                    { value: 'new', label: 'A new dataset' },
                    { value: 'chosen', label: `Add to ${chosen.name}` },
                  ]}
                />
              )}
              {into === 'new' && (
                <TextInput
                  aria-label="Name of the new dataset"
                  placeholder="The new dataset’s name (optional)"
                  w={300}
                  maxLength={LONGEST_NAME}
                  value={name}
                  inputWrapperOrder={['input', 'description']}
                  description={
                    taken.has(name.trim()) && 'That dataset exists, so the files will be added to it.'
                  }
                  onChange={(event) => setName(event.target.value)}
                />
              )}
            </Group>
            <DropZone
              limits={uploadLimits}
              pathFor={(files) => `/uploads?dataset=${encodeURIComponent(datasetFor(files))}`}
              onSent={(upload) => goTo(linkTo('/data', { upload }))}
            />
            {uploads?.map(({ id, dataset, createdAt, files }) => (
              <Text key={id} c="dimmed">
                Waiting since {timeText(createdAt)}:{' '}
                <Anchor component={Link} underline="always" to={linkTo('/data', { upload: id })}>
                  {countOf(files.length, 'file')} for {dataset}
                </Anchor>
              </Text>
            ))}
          </Stack>
        )
      }
    </Panel>
  );
}

/** After the first file or its folder, and never that of a dataset which exists. */
function freshName({ path, name }: FileWithPath, taken: Set<string>): string {
  const stem =
    (path ?? name)
      .replace(/^\.?\//, '')
      .split(/[./]/)[0]
      .slice(0, LONGEST_NAME - 10)
      .trim() || 'data';
  let fresh = stem;
  for (let number = 2; taken.has(fresh); number++) fresh = `${stem}-${number}`;
  return fresh;
}
