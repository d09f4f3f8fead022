import {
  Accordion,
  Autocomplete,
  Button,
  Select,
  Stack,
  TagsInput,
  Textarea,
  TextInput,
} from '@mantine/core';
import type { graphql } from '../api/graphql.ts';
import { Frame } from '../parts/panel.tsx';

export type Reading = Partial<Omit<ReturnType<typeof graphql.scalar<'ImportInput'>>, 'upload'>>;

/** The API's messages name these as the command line does, so each says its flag. */
const COLUMN = { key: 'Learner’s id', outcome: 'Outcome', grade: 'Final grade', course: 'Course' } as const;
const LISTS = {
  categories: 'Numbers that are codes',
  protected: 'Protected columns',
  ignore: 'Columns to leave out',
  missing: 'Values that mean “missing”',
} as const;
const DATE_ORDERS = [
  { value: 'DAY_FIRST', label: 'The 5th of April' },
  { value: 'MONTH_FIRST', label: 'The 4th of May' },
] as const;

interface Props {
  /** To suggest. */
  columns: string[];
  draftMapping: string | null;
  reading: Reading;
  /** Whether the files have been read in this way. */
  isApplied: boolean;
  onChange: (reading: Reading) => void;
  onApply: () => void;
}

export function ReadingOptions({ columns, draftMapping, reading, isApplied, onChange, onApply }: Props) {
  const set = (change: Reading) => onChange({ ...reading, ...change });
  const names = [...new Set(columns)];
  return (
    <Frame
      title="Read it differently"
      hint="Only where something was taken wrongly, or a message asks for one of these options."
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onApply();
        }}
      >
        <Stack gap="xs">
          <Select
            size="xs"
            label="5/4/26 means (--date-order)"
            placeholder="As the rows prove"
            allowDeselect
            data={DATE_ORDERS}
            onChange={(dateOrder) => set({ dateOrder })}
          />
          <TextInput
            size="xs"
            label="Format (--format)"
            placeholder="Recognized from the files"
            onChange={(event) => set({ format: event.target.value.trim() || null })}
          />
          <Accordion variant="contained" my={4} fz="sm">
            <Accordion.Item value="table">
              <Accordion.Control>The columns of a table</Accordion.Control>
              <Accordion.Panel>
                <Stack gap="xs">
                  {Object.entries(COLUMN).map(([option, label]) => (
                    <Autocomplete
                      key={option}
                      size="xs"
                      label={`${label} (--${option})`}
                      data={names}
                      onChange={(column) => set({ [option]: column || null })}
                    />
                  ))}
                  {Object.entries(LISTS).map(([option, label]) => (
                    <TagsInput
                      key={option}
                      size="xs"
                      label={`${label} (--${option})`}
                      splitChars={[]}
                      data={option === 'missing' ? [] : names}
                      onChange={(values) => set({ [option]: values.length > 0 ? values : null })}
                    />
                  ))}
                </Stack>
              </Accordion.Panel>
            </Accordion.Item>
            <Accordion.Item value="mapping">
              <Accordion.Control>The mapping of several files</Accordion.Control>
              <Accordion.Panel>
                <Textarea
                  size="xs"
                  label="YAML (--mapping)"
                  rows={14}
                  resize="vertical"
                  spellCheck={false}
                  styles={{ input: { fontFamily: 'monospace' } }}
                  value={reading.mapping ?? draftMapping ?? ''}
                  onChange={(event) => set({ mapping: event.target.value || null })}
                />
              </Accordion.Panel>
            </Accordion.Item>
          </Accordion>
          <Button type="submit" variant={isApplied ? 'default' : 'filled'}>
            Read again
          </Button>
        </Stack>
      </form>
    </Frame>
  );
}
