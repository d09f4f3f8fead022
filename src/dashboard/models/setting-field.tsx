import { NumberInput, Select } from '@mantine/core';
import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql.ts';

export const SETTING = graphql(`
  fragment Described on Setting {
    name
    description
    type
    default
    choices
  }
`);

interface Props {
  setting: ResultOf<typeof SETTING>;
  showsDefault: boolean;
  /** Undefined for the default. The server checks the range, and says what it is. */
  onChange: (value: unknown) => void;
}

/** Lists and objects are for the command line and the explorer. */
export function SettingField({
  setting: { name, description, type, default: usual, choices },
  showsDefault,
  onChange,
}: Props) {
  const shared = {
    size: 'xs',
    label: name,
    description,
    placeholder: showsDefault ? String(usual) : undefined,
  };
  if (type === 'integer' || type === 'number')
    return (
      <NumberInput
        {...shared}
        hideControls
        allowDecimal={type === 'number'}
        onValueChange={({ floatValue }) => onChange(floatValue)}
      />
    );
  if (type === 'boolean')
    return (
      <Select
        {...shared}
        allowDeselect
        data={['true', 'false']}
        onChange={(value) => onChange(value === null ? undefined : value === 'true')}
      />
    );
  if (type === 'string' && choices)
    return (
      <Select {...shared} allowDeselect data={choices} onChange={(value) => onChange(value ?? undefined)} />
    );
  return null;
}
