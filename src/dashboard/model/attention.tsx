import { type Enum, graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { Bars } from '../charts/bars.tsx';
import { BLUE } from '../charts/colors.ts';
import { NeedsModel } from '../parts/model-note.tsx';
import { Panel } from '../parts/panel.tsx';
import { countOf, percent } from '../parts/wording.ts';

const ATTENTION = graphql(`
  query Attention($model: ID!) {
    model(id: $model) {
      id
      attention {
        learnerCount
        relations {
          relation
          share
        }
      }
    }
  }
`);

const NAMES: Record<Enum<'Relation'>, string> = {
  THIS_COURSE: 'This course',
  COURSE: 'Their courses',
  RESOURCE: 'What they used',
  ATTRIBUTE: 'Their attributes',
};

export function Attention({ model }: { model: string }) {
  const query = usePanelQuery(ATTENTION, { model });
  const attention = query.data?.model?.attention;
  return (
    <Panel
      title="Where it looks"
      query={query}
      hint={
        attention &&
        `Its mean attention, over ${countOf(attention.learnerCount, 'learner')}. It shows what was heard, not which way that pulled.`
      }
    >
      {() =>
        attention?.relations.length ? (
          <Bars
            label="Attention by relation"
            format={percent}
            bars={attention.relations.map(({ relation, share }) => ({
              name: NAMES[relation],
              value: share,
              color: BLUE,
            }))}
          />
        ) : (
          <NeedsModel title="Not scored yet" task="score the courses with this model" />
        )
      }
    </Panel>
  );
}
