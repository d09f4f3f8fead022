import { Badge, Grid, SimpleGrid } from '@mantine/core';
import { Navigate } from 'react-router';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { LossCurves } from '../charts/loss-curves.tsx';
import { NoSuch } from '../parts/no-such.tsx';
import { Cautions, NotAllowed } from '../parts/notice.tsx';
import { Awaited, Page } from '../parts/page.tsx';
import { Frame, Panel } from '../parts/panel.tsx';
import { countOf, line, modelName, timeText } from '../parts/wording.ts';
import { offers, useDataset, useMay } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { Attention } from './attention.tsx';
import { Baselines } from './baselines.tsx';
import { Calibration } from './calibration.tsx';
import { Confusion } from './confusion.tsx';
import { Fairness } from './fairness.tsx';
import { MakeCurrent } from './make-current.tsx';
import { QualityOverTime } from './quality-over-time.tsx';
import { MODEL_CARD } from './query.ts';
import { Roc } from './roc.tsx';
import { Shap } from './shap.tsx';
import { Verdict } from './verdict.tsx';

export default function ModelView() {
  const { text, linkTo } = useAddress();
  const dataset = useDataset().name;
  const [seesCounts, mayTrain] = [useMay('EVERY_LEARNER'), useMay('MODELS')];
  const query = usePanelQuery(MODEL_CARD, { model: text('model') ?? '', seesCounts, mayTrain });
  return (
    <Awaited query={query}>
      {({ model }) => {
        if (!model?.dataset) return <NoSuch kind="model" />;
        if (model.dataset.name !== dataset)
          return <Navigate replace to={linkTo('/model', { dataset: model.dataset.name, model: model.id })} />;
        const part = { query, model };
        // Many classes need a whole row for their matrix.
        const width = model.classes.length > 4 ? 6 : 4;
        return (
          <Page
            title={modelName(model)}
            trail={[{ label: 'Models', to: linkTo('/models') }]}
            badges={model.current && <Badge variant="filled">Current</Badge>}
            summary={line(
              model.id,
              `Trained ${timeText(model.createdAt)}`,
              countOf(model.parameterCount, 'parameter'),
            )}
            actions={mayTrain && !model.current && model.leak === null && <MakeCurrent model={model} />}
          >
            <Cautions title="These figures flatter the model" lines={[model.leak]} />
            <Verdict {...part} />
            {seesCounts && (
              <Grid>
                <Grid.Col display="grid" span={{ base: 12, sm: 6, lg: width }}>
                  <Roc {...part} />
                </Grid.Col>
                <Grid.Col display="grid" span={{ base: 12, sm: 6, lg: width }}>
                  <Calibration {...part} />
                </Grid.Col>
                <Grid.Col display="grid" span={{ base: 12, lg: width === 4 ? 4 : 12 }}>
                  <Confusion {...part} />
                </Grid.Col>
              </Grid>
            )}
            <SimpleGrid cols={{ base: 1, md: model.attribute === null ? 2 : 1 }}>
              {model.attribute === null && <QualityOverTime {...part} />}
              <Baselines {...part} />
            </SimpleGrid>
            <Fairness {...part} />
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              {offers(model, 'SHAP') && <Shap model={model.id} />}
              {seesCounts && offers(model, 'ATTENTION') && <Attention model={model.id} />}
              {model.history.length > 0 && (
                <Panel
                  title="Training"
                  hint={`The weights of epoch ${model.bestEpoch} were kept${model.history[0].stage ? ' for the last stage' : ''}.`}
                  query={query}
                >
                  {() => <LossCurves history={model.history} />}
                </Panel>
              )}
              {!seesCounts && (
                <Frame title="ROC, calibration and confusion">
                  <NotAllowed what="This part of the card" />
                </Frame>
              )}
            </SimpleGrid>
          </Page>
        );
      }}
    </Awaited>
  );
}
