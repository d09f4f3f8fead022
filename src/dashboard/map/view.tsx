import { Group, SegmentedControl, Select } from '@mantine/core';
import { graphql } from '../api/graphql.ts';
import { usePanelQuery } from '../api/use-panel-query.ts';
import { CourseSelect } from '../course/finder.tsx';
import { ModelCaution, ModelNote, NotScored, TierCaution } from '../parts/model-note.tsx';
import { NotAllowed } from '../parts/notice.tsx';
import { Page } from '../parts/page.tsx';
import { Panel } from '../parts/panel.tsx';
import { offers, useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';
import { coverageText } from './coverage.ts';
import { COLORINGS, COLUMNS } from './groups.ts';
import { SelectableMap } from './selectable-map.tsx';

const MAP = graphql(
  `
    query Map($dataset: String!, $courses: String, $method: ProjectionMethod) {
      dataset(name: $dataset) {
        id
        projection(courses: $courses, method: $method) {
          totalCount
          days
          stage
          laggingCourseCount
          unscoredCourseCount
          columns {
            ...Columns
            staleRisks
            staleTiers
          }
        }
      }
    }
  `,
  [COLUMNS],
);

const METHODS = [
  { value: 'PCA', label: 'PCA (quick)' },
  { value: 'UMAP', label: 'UMAP (slow at first)' },
  { value: 'TSNE', label: 't-SNE (slow at first)' },
] as const;

export default function MapView() {
  const { currentModel } = useDataset();
  return (
    <Page
      title="Map"
      summary="Learners whom the model sees alike lie close together. The axes have no meaning of their own."
    >
      {!currentModel ? (
        <NotScored />
      ) : offers(currentModel, 'EMBEDDINGS') ? (
        <MapPanel />
      ) : (
        <NotAllowed what="A model that reads protected attributes" />
      )}
      <ModelNote />
    </Page>
  );
}

function MapPanel() {
  const { text, choice, change } = useAddress();
  const [courses, coloring] = [
    text('within'),
    choice(
      'color',
      COLORINGS.map(({ value }) => value),
    ),
  ];
  const method = choice(
    'method',
    METHODS.map(({ value }) => value),
  );
  // The cache would copy and compare every number, for nothing that another view reads.
  const query = usePanelQuery(MAP, { dataset: useDataset().name, courses, method }, { cached: false });
  const projection = query.data?.dataset?.projection;
  const drawn = projection?.columns.x.length ?? 0;
  const isPartial = projection && projection.laggingCourseCount + projection.unscoredCourseCount > 0;
  const controls = (
    <Group gap="xs">
      <SegmentedControl
        aria-label="Color by"
        data={[...COLORINGS]}
        value={coloring}
        onChange={(color) => change({ color })}
      />
      <CourseSelect
        aria-label="Course"
        placeholder={isPartial ? 'Some courses' : 'All courses'}
        clearable
        clearButtonProps={{ 'aria-label': 'Show all courses' }}
        value={courses}
        onChange={(within) => change({ within })}
      />
      <Select
        aria-label="Method"
        w={190}
        data={METHODS}
        value={method}
        onChange={(value) => change({ method: value })}
      />
    </Group>
  );
  return (
    <>
      <ModelCaution isStale={projection?.columns.staleRisks} />
      {coloring === 'tier' && <TierCaution isStale={projection?.columns.staleTiers} />}
      <Panel
        title="Embeddings"
        hint={projection && coverageText(projection, drawn)}
        query={query}
        controls={controls}
        height={560}
      >
        {() =>
          projection && drawn > 0 ? (
            <SelectableMap columns={projection.columns} coloring={coloring} />
          ) : (
            <NotScored />
          )
        }
      </Panel>
    </>
  );
}
