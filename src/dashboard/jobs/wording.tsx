import { Badge } from '@mantine/core';
import type { Enum } from '../api/graphql.ts';
import { sentenceCase } from '../parts/wording.ts';

export const JOB_NAMES: Record<Enum<'JobKind'>, string> = {
  DELETE: 'Deletion',
  EXPERIMENT: 'Experiment',
  FORGET: 'Erasure',
  IMPORT: 'Import',
  PREDICT: 'Scoring',
  TRAIN: 'Training',
};

const COLORS: Record<Enum<'JobState'>, string> = {
  QUEUED: 'gray',
  RUNNING: 'amber',
  SUCCEEDED: 'brand',
  FAILED: 'red',
  CANCELLED: 'gray',
};

export function StateBadge({ state }: { state: Enum<'JobState'> }) {
  return <Badge color={COLORS[state]}>{sentenceCase(state)}</Badge>;
}

const SECONDS = new Intl.NumberFormat('en', { style: 'unit', unit: 'second', maximumFractionDigits: 0 });
const MINUTES = new Intl.NumberFormat('en', { style: 'unit', unit: 'minute', maximumFractionDigits: 0 });

export function durationOf({
  startedAt,
  finishedAt,
}: {
  startedAt: string | null;
  finishedAt: string | null;
}): string | null {
  if (!startedAt || !finishedAt) return null;
  const seconds = (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000;
  return seconds < 120 ? SECONDS.format(seconds) : MINUTES.format(seconds / 60);
}
