// What advisers' and analysts' pages ask, about random courses, days and learners. The model is named, so that the answers
// stay as full when a new one becomes current before it has scored.
import type { Random } from '../../src/numeric/random.ts';
import type { Served } from './served.ts';

const SURVEY = `{ datasets { name currentModel { id } courses(first: 100) { nodes { key scorings { day }
  enrollments(first: 200, orderBy: RISK) { nodes { learner { key } prediction { risk } } } } } } }`;

interface Surveyed {
  name: string;
  currentModel: { id: string };
  courses: {
    nodes: {
      key: string;
      scorings: { day: number }[];
      enrollments: { nodes: { learner: { key: string }; prediction: object | null }[] };
    }[];
  };
}

export interface Survey {
  dataset: string;
  model: string;
  courses: { course: string; days: number[]; learners: string[] }[];
}

const inCourse = (selection: string) => `dataset(name: $dataset) { course(key: $course) { ${selection} } }`;
const ofLearner = (selection: string) => inCourse(`enrollment(learner: $learner) { ${selection} }`);

/** Each kind with how often it is asked. */
const MIX: [string, number, string][] = [
  [
    'list',
    6,
    inCourse(`enrollments(first: 25, orderBy: RISK, model: $model, day: $day) { totalCount pageInfo { endCursor }
      nodes { id learner { key } lastContactedAt prediction(model: $model, day: $day) { risk label change } } }`),
  ],
  [
    'history',
    4,
    ofLearner(`outcome predictions(model: $model) { day risk } activity { day events } followUps { at }
      submissions { day score } attributes { name value }`),
  ],
  ['similar', 2, ofLearner('similar(first: 5, model: $model) { score learner { key } }')],
  ['totals', 2, inCourse('scorings(model: $model) { day risks { mean atRisk newlyAtRisk } }')],
  [
    'search',
    2,
    'dataset(name: $dataset) { learners(search: $learner, first: 10) { nodes { key enrollments { course { key } } } } }',
  ],
  ['activity', 1, inCourse('activity { day events activeLearners }')],
  [
    'overview',
    1,
    'datasets { name counts { learners events } courses(first: 30) { nodes { key finished } } }',
  ],
  [
    'card',
    1,
    'model(id: $model) { metrics { auc accuracy } card { verdict reliability { promised observed } } }',
  ],
  ['reasons', 1, ofLearner('prediction(model: $model) { risk reasons(first: 3) { text } }')],
];

const TYPES = { dataset: 'String!', model: 'ID!', course: 'String!', learner: 'String!', day: 'Int' };

const DOCUMENTS = MIX.flatMap(([kind, weight, selection]) => {
  const used = Object.entries(TYPES).filter(([name]) => selection.includes(`$${name}`));
  const declared = used.map(([name, type]) => `$${name}: ${type}`).join(', ');
  const query = `query ${declared && `(${declared})`} { ${selection} }`;
  return Array.from({ length: weight }, () => ({ kind, query }));
});

export async function surveyOf(server: Served): Promise<Survey> {
  const [{ name, currentModel, courses }] = (await server.data<{ datasets: Surveyed[] }>(SURVEY)).datasets;
  const all = courses.nodes.map(({ key, scorings, enrollments }) => ({
    course: key,
    days: scorings.map(({ day }) => day),
    learners: enrollments.nodes.filter(({ prediction }) => prediction).map(({ learner }) => learner.key),
  }));
  return {
    dataset: name,
    model: currentModel.id,
    courses: all.filter(({ learners }) => learners.length > 0),
  };
}

export function variedRequest({ dataset, model, courses }: Survey, random: Random) {
  const { course, days, learners } = random.pick(courses);
  const variables = { dataset, model, course, day: random.pick(days), learner: random.pick(learners) };
  return { ...random.pick(DOCUMENTS), variables };
}
