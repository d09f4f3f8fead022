import { Group, Slider, Text } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useState } from 'react';
import { dateText, dayName, line } from '../parts/wording.ts';
import { useAddress } from '../shell/address.ts';

interface Moment {
  day: number | null;
  date: string | null;
}

/** Long enough for a held arrow key to pass weeks without asking for each. */
const SETTLING_MS = 150;

/** Sets `day` in the address to one of the days that are scored. */
export function WeekSlider({ scorings, chosen }: { scorings: Moment[]; chosen: Moment | undefined }) {
  const { change } = useAddress();
  const settled = scorings.findIndex(({ day }) => day === chosen?.day);
  const [moved, setMoved] = useState<{ from: number; to: number } | null>(null);
  if (moved && moved.from !== settled) setMoved(null);
  const choose = useDebouncedCallback(
    (position: number) => change({ day: scorings[position].day }),
    SETTLING_MS,
  );
  if (scorings.length < 2) return null;

  const position = moved?.to ?? settled;
  const { day, date } = scorings[position];
  const text = line(day === null ? 'All the data' : dayName(day), date && dateText(date));
  return (
    <Group gap="md" wrap="nowrap" pr={8}>
      <Text fw={500} w={date ? 168 : 70} flex="none">
        {text}
      </Text>
      <Slider
        flex={1}
        size="sm"
        thumbSize={16}
        label={null}
        thumbLabel="Week"
        thumbValueText={text}
        max={scorings.length - 1}
        value={position}
        onChange={(to) => setMoved({ from: settled, to })}
        onChangeEnd={choose}
      />
    </Group>
  );
}
