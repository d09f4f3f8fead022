import { SimpleGrid, Stack, Text } from '@mantine/core';
import { rangeText } from '../charts/interval.tsx';
import { SkillBadge } from '../parts/model-note.tsx';
import { Panel } from '../parts/panel.tsx';
import { Stat } from '../parts/stat.tsx';
import { count, decimal, percent } from '../parts/wording.ts';
import type { CardPart } from './query.ts';

export function Verdict({
  query,
  model: { card, split, refitted, stageCount, attribute, current, standing, warnings },
}: CardPart) {
  const { listAuc, auc, accuracy, precision, recall, brier } = card.overall ?? {};
  const figures = [
    ['List AUC', listAuc, decimal],
    ['AUC of all pairs', auc, decimal],
    ['Accuracy', accuracy, percent],
    ['Precision', precision, percent],
    ['Recall', recall, percent],
    ['Brier score (lower is better)', brier, decimal],
  ] as const;
  const notes = [
    split &&
      `${split.description} That is ${count(split.test)} ${attribute === null ? 'enrollments' : 'learners'}, after ${count(split.training)} for training and ${count(split.validation)} for validation.`,
    refitted &&
      stageCount === null &&
      attribute === null &&
      'It was then trained again on all labelled enrollments, so its predictions for finished courses are no test of it.',
    !current && standing?.reason,
    ...(warnings ?? []),
  ];
  return (
    <Panel
      title="What its test shows"
      hint="Each figure has its 95% interval."
      actions={<SkillBadge skill={card.skill} />}
      query={query}
    >
      {() => (
        <Stack>
          <Text size="md" maw={980}>
            {card.verdict}
          </Text>
          <SimpleGrid cols={{ base: 2, sm: 3, md: 6 }}>
            {figures.map(
              ([label, estimate, format]) =>
                estimate && (
                  <Stat key={label} label={label} note={rangeText(estimate, format)}>
                    {format(estimate.value)}
                  </Stat>
                ),
            )}
          </SimpleGrid>
          {!card.overall && (
            <Text c="dimmed">The figures are withheld, since so few learners were tested.</Text>
          )}
          {notes.some(Boolean) && (
            <Text size="xs" c="dimmed">
              {notes.filter(Boolean).join(' ')}
            </Text>
          )}
        </Stack>
      )}
    </Panel>
  );
}
