import { Accordion, Badge, Group, Stack, Table, Text } from '@mantine/core';
import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';
import { Cautions } from '../parts/notice.tsx';
import { count, countOf, line, sentenceCase } from '../parts/wording.ts';

export const REPORT = graphql(`
  fragment Report on ImportReport {
    format
    warnings
    files {
      name
      kind
      rows
      notes
      skipped {
        reason
        rows
        firstRows
      }
      columns {
        name
        role
        protected
        note
      }
    }
  }
`);

type File = ResultOf<typeof REPORT>['files'][number];

/** More files than this are not opened at once. */
const FEW = 3;

const hasDetails = ({ notes, skipped, columns }: File) =>
  Boolean(notes?.length) || skipped.length > 0 || Boolean(columns?.length);

export function Report({
  report: { format, warnings, files },
  isOpen,
}: {
  report: ResultOf<typeof REPORT>;
  isOpen?: boolean;
}) {
  const open = files.flatMap((file, position) =>
    files.length <= FEW && hasDetails(file) && (isOpen ?? file.skipped.length > 0) ? String(position) : [],
  );
  return (
    <Stack gap="xs">
      <Cautions lines={warnings} />
      {format && (
        <Text c="dimmed">
          {countOf(files.length, 'file')}, read as “{format}”.
        </Text>
      )}
      <Accordion multiple variant="contained" defaultValue={open}>
        {files.map((file, position) => {
          const skipped = file.skipped.reduce((total, { rows }) => total + rows, 0);
          return (
            <Accordion.Item key={position} value={String(position)}>
              <Accordion.Control>
                <Group component="span" gap="xs" pr="sm">
                  <Text span fw={500} mr="auto">
                    {file.name}
                  </Text>
                  {skipped > 0 && (
                    <Badge component="span" color="amber">
                      {count(skipped)} skipped
                    </Badge>
                  )}
                  <Text span size="xs" c="dimmed">
                    {line(file.kind, countOf(file.rows, 'row'))}
                  </Text>
                </Group>
              </Accordion.Control>
              <Accordion.Panel role="group">
                {hasDetails(file) ? <Details file={file} /> : <Text c="dimmed">Every row was read.</Text>}
              </Accordion.Panel>
            </Accordion.Item>
          );
        })}
      </Accordion>
    </Stack>
  );
}

function Details({ file: { notes, skipped, columns } }: { file: File }) {
  return (
    <Stack gap="xs">
      {skipped.map(({ reason, rows, firstRows }) => (
        <Text key={reason}>
          {countOf(rows, 'row')} skipped: {reason}{' '}
          {firstRows.length > 0 && (
            <Text span c="dimmed">
              ({firstRows.length < rows && 'first '}at {firstRows.join(', ')})
            </Text>
          )}
        </Text>
      ))}
      {notes?.map((note) => (
        <Text key={note} c="dimmed">
          {note}
        </Text>
      ))}
      {Boolean(columns?.length) && (
        <Table verticalSpacing={5}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Column</Table.Th>
              <Table.Th>Taken as</Table.Th>
              <Table.Th>Note</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {columns?.map((column, position) => (
              <Table.Tr key={position}>
                <Table.Td>{column.name}</Table.Td>
                <Table.Td>
                  <Badge color={column.role === 'LEFT_OUT' ? 'gray' : 'brand'}>
                    {sentenceCase(column.role)}
                  </Badge>
                </Table.Td>
                <Table.Td c="dimmed">{line(column.protected && 'Protected', column.note)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Stack>
  );
}
