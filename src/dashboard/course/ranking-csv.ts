import type { ApolloClient } from '@apollo/client';
import { stringify } from 'csv-stringify/browser/esm/sync';
import { UNSCORED } from '../parts/wording.ts';
import { RANKING, type RankingVariables } from './ranking-query.ts';

const PAGE = 1000;
const HEADER = [
  'Learner',
  'Name',
  'Course',
  'Day',
  'Risk',
  'Change',
  'Change since day',
  'Reasons',
  'Last contacted',
  'Flag marked wrong',
  'Not scored because',
];

/** The whole list, however much of it is on the screen. */
export async function rankingCsv(client: ApolloClient, variables: RankingVariables): Promise<Blob> {
  const rows: unknown[][] = [HEADER];
  let after: string | null | undefined;
  do {
    const { data } = await client.query({
      query: RANKING,
      variables: { ...variables, first: PAGE, after },
      fetchPolicy: 'no-cache',
    });
    const list = data?.dataset?.course?.enrollments;
    for (const { node } of list?.edges ?? []) {
      const { learner, course, prediction, unscoredReason } = node;
      rows.push([
        learner.key,
        learner.name,
        course.key,
        variables.day,
        rounded(prediction?.risk),
        rounded(prediction?.change),
        prediction?.previous?.day,
        prediction?.reasons?.map(({ text }) => text).join('\n'),
        node.lastContactedAt,
        node.flaggedWrong ? 'yes' : 'no',
        unscoredReason && UNSCORED[unscoredReason],
      ]);
    }
    after = list?.pageInfo.hasNextPage ? list.pageInfo.endCursor : null;
  } while (after);
  // Without the mark, Excel reads accented names in the machine's own encoding.
  return new Blob([stringify(rows, { bom: true, cast: { string: asText } })], { type: 'text/csv' });
}

function rounded(value: number | null | undefined): number | null {
  return value == null ? null : Number(value.toFixed(4));
}

/** As in the server's files: a spreadsheet would run a cell that starts with one of these, and many split at `;` too. */
function asText(cell: string): string {
  return /^-\d+$/.test(cell) ? cell : cell.replace(/(^|;)(?=[=+\-@\t\r])/g, "$1'");
}
