// Wherever risks are shown, so is the model behind them and what its test found.
import { Anchor, Badge, Button, Text } from '@mantine/core';
import { BrainCircuit } from 'lucide-react';
import { Link } from 'react-router';
import type { Enum } from '../api/graphql.ts';
import { type Dataset, useDataset, useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { Cautions, Notice } from './notice.tsx';
import { networkName, sentenceCase, targetName } from './wording.ts';

export function SkillBadge({ skill }: { skill: Enum<'Skill'> }) {
  return <Badge color={skill === 'BETTER_THAN_CHANCE' ? 'brand' : 'amber'}>{sentenceCase(skill)}</Badge>;
}

export function ModelNote({ of = 'currentModel' }: { of?: 'currentModel' | 'stagedModel' }) {
  const model = useDataset()[of];
  const { linkTo } = useAddress();
  if (!model) return null;
  return (
    <Text size="xs" c="dimmed">
      Predictions of “{targetName(model)}” by the {networkName(model.architecture)} model. Its test:{' '}
      {sentenceCase(model.card.skill).toLowerCase()}.{' '}
      {model.refitted &&
        model.stageCount === null &&
        'It has learned from finished courses, so its risks there are no test of it. '}
      <Anchor component={Link} to={linkTo('/model', { model: model.id })} underline="always">
        Model card
      </Anchor>
    </Text>
  );
}

export const staleText = (what: 'risks' | 'tiers') =>
  `An import has changed the data since these ${what} were computed. Scoring again, under Models, brings them up to date.`;

export function ModelCaution({ isStale }: { isStale?: boolean }) {
  return <Caution what="risks" model={useDataset().currentModel} isStale={isStale} />;
}

/** Tiers may come from another model than the risks, with a test and scorings of its own. */
export function TierCaution({ isStale }: { isStale?: boolean }) {
  return <Caution what="tiers" model={useDataset().stagedModel} isStale={isStale} />;
}

function Caution({
  what,
  model,
  isStale,
}: {
  what: 'risks' | 'tiers';
  model: Dataset['currentModel'];
  isStale?: boolean;
}) {
  const doubt = model && model.card.skill !== 'BETTER_THAN_CHANCE' ? model.card.verdict : null;
  return (
    <Cautions title={`Do not act on these ${what} alone`} lines={[doubt, isStale ? staleText(what) : null]} />
  );
}

/** `task` completes "Ask an analyst to …". */
export function NeedsModel({
  title,
  task,
  train,
}: {
  title: string;
  task: string;
  train?: Enum<'Target'> | 'yes';
}) {
  const { linkTo } = useAddress();
  const mayTrain = useMay('MODELS');
  const button = (
    <Button component={Link} to={linkTo('/models', { train })} variant="light">
      {train ? 'Train a model' : 'Go to the models'}
    </Button>
  );
  return (
    <Notice icon={BrainCircuit} title={title} action={mayTrain && button}>
      {mayTrain ? `To see this, ${task}.` : `Ask an analyst to ${task}.`}
    </Notice>
  );
}

export function NotScored() {
  return useDataset().currentModel ? (
    <NeedsModel title="Not scored yet" task="score the courses with the current model" />
  ) : (
    <NeedsModel title="No predictions yet" task="train a model on this dataset" train="yes" />
  );
}
