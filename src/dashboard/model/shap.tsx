import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Bars } from '../charts/bars.tsx';
import { BLUE, GRAY, ORANGE } from '../charts/colors.ts';
import { Legend } from '../charts/legend.tsx';
import { NeedsModel } from '../parts/model-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel } from '../parts/panel.tsx';
import { countOf, decimal } from '../parts/wording.ts';

const SHAP = graphql(`
  query Shap($model: ID!) {
    model(id: $model) {
      id
      scoredCourseCount
      shap {
        learnerCount
        kinds {
          kind
          importance
          correlation
        }
      }
    }
  }
`);

const LISTED = 10;
/** A weaker correlation than this gives no direction. */
const CLEAR = 0.2;
const DIRECTIONS = [
  { label: 'More goes with less risk', color: BLUE },
  { label: 'With more risk', color: ORANGE },
  { label: 'No clear direction', color: GRAY },
];

const colorOf = (correlation: number | null) =>
  correlation === null || Math.abs(correlation) < CLEAR ? GRAY : correlation < 0 ? BLUE : ORANGE;

export function Shap({ model }: { model: string }) {
  const query = usePanelQuery(SHAP, { model });
  const shap = query.data?.model?.shap;
  const hint = shap
    ? `The mean size of each event type’s SHAP value, over ${countOf(shap.learnerCount, 'learner')}.`
    : 'SHAP values are computed on request, which takes a while the first time.';
  return (
    <Panel title="What moves its predictions" hint={hint} query={query}>
      {(data) => {
        if (data.model?.scoredCourseCount === 0)
          return <NeedsModel title="Not scored yet" task="score the courses with this model" />;
        const kinds = shap?.kinds.filter(({ importance }) => importance > 0).slice(0, LISTED) ?? [];
        if (kinds.length === 0)
          return (
            <Notice title="No type of event moves it">Each learner’s page says which other things do.</Notice>
          );
        return (
          <>
            <Bars
              label="SHAP importance"
              format={decimal}
              bars={kinds.map(({ kind, importance, correlation }) => ({
                name: kind,
                value: importance,
                color: colorOf(correlation),
              }))}
            />
            <Legend items={DIRECTIONS} />
          </>
        );
      }}
    </Panel>
  );
}
