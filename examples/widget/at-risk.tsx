import { useMutation, useQuery } from '@apollo/client/react';
import { graphql } from './graphql.ts';

const AT_RISK = graphql(`
  query AtRisk($dataset: String!, $course: String!, $after: String) {
    dataset(name: $dataset) {
      id
      course(key: $course) {
        id
        enrollments(orderBy: RISK, first: 5, after: $after) {
          edges {
            cursor
            node {
              id
              lastContactedAt
              learner {
                id
                key
                name
              }
              prediction {
                id
                risk
                reasons(first: 1) {
                  text
                }
              }
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

// The enrollment comes back with its id, so the cache updates its row, and nothing is fetched again.
const CONTACT = graphql(`
  mutation Contact($input: FollowUpInput!) {
    recordContact(input: $input) {
      id
      enrollment {
        id
        lastContactedAt
      }
    }
  }
`);

const percent = new Intl.NumberFormat('en', { style: 'percent' });

export function AtRisk({ dataset, course }: { dataset: string; course: string }) {
  const { data, error, loading, fetchMore } = useQuery(AT_RISK, { variables: { dataset, course } });
  const [contact, contacting] = useMutation(CONTACT);
  const list = data?.dataset?.course?.enrollments;
  const failure = error ?? contacting.error;
  if (!list && loading) return <p>Loading…</p>;
  if (!list) return <p role="alert">{failure?.message ?? `You have no course ${course}.`}</p>;

  return (
    <section aria-label={`Most at risk in ${course}`}>
      <ol>
        {list.edges.map(({ node: { id, learner, prediction, lastContactedAt } }) => (
          <li key={id}>
            <strong>{learner.name ?? learner.key}</strong>{' '}
            {prediction?.risk == null ? 'not scored' : percent.format(prediction.risk)}{' '}
            <small>{prediction?.reasons?.at(0)?.text}</small>{' '}
            {lastContactedAt ? (
              <time>contacted {lastContactedAt.slice(0, 10)}</time>
            ) : (
              <button
                disabled={contacting.loading}
                onClick={() =>
                  void contact({ variables: { input: { dataset, course, learner: learner.key } } })
                }
              >
                Record a contact
              </button>
            )}
          </li>
        ))}
      </ol>
      {list.pageInfo.hasNextPage && (
        <button
          disabled={loading}
          onClick={() => void fetchMore({ variables: { after: list.pageInfo.endCursor } })}
        >
          More
        </button>
      )}
      {failure && <p role="alert">{failure.message}</p>}
    </section>
  );
}
