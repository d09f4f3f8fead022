import { Button } from '@mantine/core';
import { FlaskConical, Plus } from 'lucide-react';
import { Page } from '../parts/page.tsx';
import { useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { ExperimentDialog } from './experiment-dialog.tsx';
import { Experiments } from './experiments.tsx';
import { Jobs } from './jobs.tsx';
import { ModelList } from './model-list.tsx';
import { TrainingDialog } from './training-dialog.tsx';

export default function ModelsView() {
  const { change } = useAddress();
  const mayTrain = useMay('MODELS');
  return (
    <Page
      title="Models"
      summary="Each is tested on enrollments that it was not trained on. The current model of a target gives its predictions."
      actions={
        mayTrain && (
          <>
            <Button
              variant="default"
              leftSection={<FlaskConical size={15} />}
              onClick={() => change({ try: 'yes' })}
            >
              Run an experiment
            </Button>
            <Button leftSection={<Plus size={15} />} onClick={() => change({ train: 'yes' })}>
              Train a model
            </Button>
          </>
        )
      }
    >
      {mayTrain ? (
        <>
          <Jobs beside={<Experiments />}>
            <ModelList />
          </Jobs>
          <TrainingDialog />
          <ExperimentDialog />
        </>
      ) : (
        <ModelList />
      )}
    </Page>
  );
}
