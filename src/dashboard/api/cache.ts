import { InMemoryCache } from '@apollo/client';
import { relayStylePagination } from '@apollo/client/utilities';

/** Pages add up to one list for each choice of the other arguments. */
const paged = () =>
  relayStylePagination((args) =>
    Object.keys(args ?? {}).filter((name) => name !== 'first' && name !== 'after'),
  );

const replaced = { merge: false };

/** Every `id` in the schema is global, so objects that have one need no policy. */
export function createCache(): InMemoryCache {
  return new InMemoryCache({
    typePolicies: {
      Query: { fields: { datasets: replaced, uploads: replaced } },
      Dataset: { fields: { courses: paged(), enrollments: paged(), models: replaced, jobs: replaced } },
      Course: { fields: { enrollments: paged(), scorings: replaced } },
      Enrollment: { fields: { followUps: replaced } },
      // These have no id, belong to one parent, and are read in parts by several panels.
      Counts: { merge: true },
      Metrics: { merge: true },
      ModelCard: { merge: true },
      RiskSummary: { merge: true },
      Scores: { merge: true },
    },
  });
}
