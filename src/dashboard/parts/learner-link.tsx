import { Anchor } from '@mantine/core';
import { Link } from 'react-router';
import { useAddress } from '../shell/address.ts';
import { nameOf } from './wording.ts';

interface Props {
  learner: { key: string; name: string | null };
  course: string;
  day?: number | null;
}

export function LearnerLink({ learner, course, day }: Props) {
  const to = useAddress().linkTo('/learner', { course, learner: learner.key, day });
  return (
    <Anchor component={Link} to={to} fw={500} style={{ overflowWrap: 'anywhere' }}>
      {nameOf(learner)}
    </Anchor>
  );
}
