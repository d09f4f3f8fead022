import { Button } from '@mantine/core';
import { Link } from 'react-router';
import { useAddress } from '../shell/address.ts';
import { Notice } from './notice.tsx';

export function NoSuch({ kind }: { kind: 'model' | 'experiment' }) {
  const { linkTo } = useAddress();
  return (
    <Notice
      title={`There is no such ${kind}`}
      action={
        <Button component={Link} to={linkTo('/models')}>
          Go to the models
        </Button>
      }
    >
      It may have been deleted.
    </Notice>
  );
}
