// Resolvers read through these, so for them a course or a learner that the caller may not see does not exist.
// Lists, searches, neighbors and totals then come out right with no check of their own.
import { type Caller, coursesIn, may, requirePermission, seesCourse } from '../../domain/access.ts';
import { compareKeys } from '../../domain/course.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import type { StoredLearner } from '../../store/learners.ts';
import type { Loaders } from '../loaders.ts';
import { isProtected } from './protection.ts';

const WHOLE_LIST = { after: '', limit: 2 ** 31 };

export function scopedLoaders(load: Loaders, caller: Caller): Loaders {
  const ofCourses = caller.courses === null ? load : { ...load, ...withinCourses(load, caller) };
  return {
    ...ofCourses,
    ...(!may(caller, 'LEARNERS') && {
      learner: nobody,
      learnerCalled: nobody,
      enrollmentsOf: () => Promise.resolve([]),
    }),
    ...(!may(caller, 'PROTECTED_ATTRIBUTES') && withoutProtected(ofCourses, caller)),
  };
}

function nobody(): Promise<null> {
  return Promise.resolve(null);
}

function withinCourses(load: Loaders, caller: Caller): Partial<Loaders> {
  const sees = (dataset: string, course: string) => seesCourse(caller, { dataset, course });
  const only = <Value>(dataset: string, byCourse: Map<string, Value>) =>
    new Map([...byCourse].filter(([course]) => sees(dataset, course)));
  const courses: Loaders['courses'] = async (dataset) => only(dataset, await load.courses(dataset));
  const enrollmentsOf: Loaders['enrollmentsOf'] = async (key) =>
    (await load.enrollmentsOf(key)).filter((enrollment) => seesCourse(caller, enrollment));
  const ifTaught = async (learner: StoredLearner | null) =>
    learner && (await enrollmentsOf({ dataset: learner.dataset, key: learner.key })).length > 0
      ? learner
      : null;
  const inOwnCourses = <Key extends { dataset: string }>(key: Key) => ({
    ...key,
    courses: coursesIn(caller, key.dataset),
  });

  return {
    courses,
    course: async (key) => (seesCourse(caller, key) ? load.course(key) : null),
    scorings: async (model, revision, dataset) =>
      only(dataset, await load.scorings(model, revision, dataset)),
    enrollmentsOf,
    learner: async (key) => ifTaught(await load.learner(key)),
    learnerCalled: async (dataset, text) => ifTaught(await load.learnerCalled(dataset, text)),
    visibleLearners: async (dataset) => {
      const rosters = await Promise.all([...(await courses(dataset)).values()].map(load.roster));
      return [...new Set(rosters.flat())].sort(compareKeys);
    },
    useTotals: (key) => load.useTotals(inOwnCourses(key)),
    usesOfResource: (key, range) => load.usesOfResource(inOwnCourses(key), range),
    usesOfLearner: (user, range) => load.usesOfLearner(user.courses ? user : inOwnCourses(user), range),
    linkedKeys: async (owner, { list, after, limit }) => {
      if (!list.endsWith('-courses')) return load.linkedKeys(owner, { list, after, limit });
      const all = await load.linkedKeys(owner, { list, ...WHOLE_LIST });
      const own = all?.items.filter((course) => sees(owner.dataset, course)) ?? [];
      const items = own.filter((course) => compareKeys(course, after) > 0).slice(0, limit);
      return { owner, items, totalCount: own.length };
    },
  };
}

function withoutProtected(load: Loaders, caller: Caller): Partial<Loaders> {
  const open = <Holder extends { attributes: { protected: boolean }[] }>(holder: Holder) => ({
    ...holder,
    attributes: holder.attributes.filter((attribute) => !attribute.protected),
  });
  return {
    ownAttributes: async (key) => (await load.ownAttributes(key)).map(open),
    enrollmentDetails: async (key) => {
      const details = await load.enrollmentDetails(key);
      return details && open(details);
    },
    inferredAttributes: async (key, model) => {
      const [inferred, facts] = await Promise.all([
        load.inferredAttributes(key, model),
        load.knownFacts(key.dataset),
      ]);
      return inferred.filter(({ name }) => !isProtected(name, facts));
    },
    // A guess at such an attribute is as telling as the attribute.
    scorings: async (model, revision, dataset) => {
      const [scorings, { attribute }] = await Promise.all([
        load.scorings(model, revision, dataset),
        load.knownModel(model),
      ]);
      if (attribute === null || !isProtected(attribute, await load.knownFacts(dataset))) return scorings;
      return new Map([...scorings].filter(([course]) => course !== EVERYONE));
    },
    requireInsight: async (model) => {
      if ((await load.knownModel(model)).settings.protectedAttributes)
        requirePermission(
          caller,
          'PROTECTED_ATTRIBUTES',
          `${model} reads protected attributes, so looking into it`,
        );
    },
  };
}
