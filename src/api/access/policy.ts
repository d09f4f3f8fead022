// What each field of the schema needs. `guard.ts` applies it, and refuses to build a schema with a field that it lacks.
//
// A field needs the permission of its own type, that of the type which it returns, and any that FIELDS gives it.
// Which courses and learners exist for a caller is not decided field by field, but in `scoped-loaders.ts`.
import type { Permission } from '../../domain/access.ts';
import * as narrowing from './narrowing.ts';
import * as withholding from './withholding.ts';

export interface Rule {
  needs?: Permission;
  /** Throws if these arguments need more. */
  check?: (call: never) => Promise<void> | void;
  /** Changes a result that is not null. */
  narrow?: (value: never, call: never) => unknown;
  /** Whoever has this permission gets the result as it is. */
  unless?: Permission;
}

const words = (text: string) => text.trim().split(/\s+/);
const each = (names: string, rule: Rule) => Object.fromEntries(words(names).map((name) => [name, rule]));

/** A connection and its edges are as their nodes are. */
export const TYPES: Partial<Record<Permission, string[]>> = {
  AGGREGATES: words(`
    Query Mutation Subscription PageInfo Me TaughtCourse
    Dataset Counts Course Concept School OtherResource Video UseTotals Assessment ActivityPeriod KindActivity
    CourseStage ClassShare StageTransition TransitionCell Scoring RiskSummary InterventionRule RuleCondition
    Model Cohort Epoch Metrics DayMetrics StageMetrics CourseCountMetrics ArchitectureInfo Setting
    ModelCard Calibration Scores DayScores StageScores CourseScores Estimate Baseline BaselineComparison TopShare
    Fairness Disparity GroupRates`),
  LEARNERS: words(`
    Learner Attribute InferredAttribute Enrollment Submission Use Viewing FollowUp Shortlist ExpectedPrecision
    Prediction ClassProbability Reason Stage SimilarLearner SharedTrait Peer LayerTie Projection ProjectedPoint
    Explanation InfluentialFeature InfluentialPeer Attention RelationAttention NeighborAttention
    Shap ShapValue OverallShap EventImportance Intervention InterventionFact InterventionTally
    MedianActivity ProjectionColumns OverallAttention RelationShare`),
  EVERY_LEARNER: words(`
    ImportReport FileReport ColumnReport SkippedRows Split CourseSplit ClassSplit ClassScores ReliabilityBin RocPoint`),
  MODELS: words(`
    Job ModelStanding RuleFact Experiment ExperimentRow ExperimentScores Variant VariantScore Measured
    PairedDifference DayResult StageResult`),
  DATA: words('Upload UploadedFile UploadLimits DryRun CourseSummary'),
  CYPHER: ['Table'],
  TOKENS: ['Token', 'IssuedToken'],
};

/** Anyone may reach these, and they keep gaining fields. So each of their fields must be named below. */
export const NAMED_IN_FULL = [
  'Query',
  'Mutation',
  'Subscription',
  'Dataset',
  'Course',
  'Model',
  'ModelCard',
  'Scoring',
];

const AS_ITS_TYPES: Rule = {};
const forOutsiders = (narrow: Rule['narrow']): Rule => ({ narrow, unless: 'LEARNERS' });
const overAllCourses = (narrow: Rule['narrow']): Rule => ({ narrow, unless: 'EVERY_LEARNER' });
const resourceTotals = forOutsiders(withholding.totalsWithheld);

export const FIELDS: Partial<Record<string, Partial<Record<string, Rule>>>> = {
  Query: {
    ...each(
      'me tokens architectures model job experiment cypher uploads upload uploadLimits dryRun',
      AS_ITS_TYPES,
    ),
    datasets: { narrow: narrowing.ownDatasets },
    dataset: { narrow: narrowing.ownDataset },
    node: { narrow: narrowing.ownNode },
  },
  Mutation: {
    ...each('recordContact markFlagWrong undoFollowUp', { needs: 'FOLLOW_UP' }),
    ...each('train experiment', { needs: 'MODELS', check: narrowing.requireOpenTraining }),
    cancelJob: { needs: 'MODELS', check: narrowing.requireRightToCancel },
    ...each('predict makeCurrent deleteModel deleteExperiment', { needs: 'MODELS' }),
    ...each('setInterventionRules addInterventionRules resetInterventionRules', { needs: 'MODELS' }),
    ...each('importUpload discardUpload forgetLearners allowLearners deleteDataset', { needs: 'DATA' }),
    ...each('issueToken revokeToken', { needs: 'TOKENS' }),
  },
  Subscription: { jobUpdated: AS_ITS_TYPES },

  Dataset: {
    ...each(
      `id name simulated updating primaryTarget lastImport course courses learner learners enrollments projection
       resource resources videos concept concepts school schools models currentModel stagedModel jobs experiments interventionRules`,
      AS_ITS_TYPES,
    ),
    counts: { narrow: narrowing.ownCounts },
    forgottenCount: { needs: 'EVERY_LEARNER' },
    interventionFacts: { narrow: narrowing.openFacts },
  },
  Course: {
    ...each(
      `id key name start end observedUntil finished catalogued about prerequisites fields tieLayers embedding
       resources videos concepts schools enrollment enrollments scorings stages projection shap medianActivity`,
      AS_ITS_TYPES,
    ),
    activity: { ...forOutsiders(withholding.activityWithheld), check: withholding.requireWeeks },
    stageTransitions: forOutsiders(withholding.transitionsWithheld),
    interventions: { narrow: narrowing.byOpenRules },
  },
  CourseStage: { shares: forOutsiders(withholding.sharesWithheld), metrics: { needs: 'LEARNERS' } },
  Scoring: {
    ...each('id day date stale model course', AS_ITS_TYPES),
    // From one day to the next, it gives how many left.
    learnerCount: { needs: 'LEARNERS' },
    risks: { ...forOutsiders(withholding.risksWithheld), check: withholding.requireUsualThreshold },
  },
  OtherResource: { totals: resourceTotals },
  Video: { totals: resourceTotals, meanCompletion: forOutsiders(withholding.completionWithheld) },

  Learner: { attention: { narrow: narrowing.ownNeighbors } },
  Enrollment: {
    attention: { narrow: narrowing.ownNeighbors },
    interventions: { narrow: narrowing.byOpenRules },
  },
  Explanation: { peers: { narrow: narrowing.ownPeers } },

  Model: {
    ...each(
      `id architecture target attribute classes adverseClasses decisionWeights cuts stageCount day seed settings
       device parameterCount cohort split history bestEpoch refitted leak createdAt current standing card shap
       insights scoredCourseCount`,
      AS_ITS_TYPES,
    ),
    dataset: { narrow: narrowing.ownDataset },
    ...each('metrics majorityBaseline', overAllCourses(withholding.ofLargeTest)),
    ...each('metricsByDay metricsByStage', overAllCourses(withholding.ofEnoughLearners)),
    courses: { narrow: narrowing.ownCourseKeys },
    ...each('warnings metricsByCourseCount attention', { needs: 'EVERY_LEARNER' }),
  },
  ModelCard: {
    ...each('skill verdict courses classes calibrations reliability', AS_ITS_TYPES),
    ...each('overall comparison', overAllCourses(withholding.ofLargeTest)),
    top: overAllCourses(withholding.ofLongLists),
    ...each('byDay byStage', overAllCourses(withholding.ofEnoughLearners)),
    ...each('confusion markdown', { needs: 'EVERY_LEARNER' }),
    byCourse: overAllCourses(withholding.ofOwnCourses),
    fairness: overAllCourses(withholding.fairnessWithheld),
  },
  Metrics: {
    ...each('count confusion', { needs: 'EVERY_LEARNER' }),
    ...each(
      'auc accuracy macroF1 weightedF1 averagePrecision precision recall f1 brier ece',
      overAllCourses(withholding.rounded),
    ),
  },
  Scores: {
    ...each('predictions learners', { needs: 'EVERY_LEARNER' }),
    ece: overAllCourses(withholding.rounded),
  },
  TopShare: { promised: overAllCourses(withholding.rounded) },
  Estimate: each('value low high', overAllCourses(withholding.rounded)),
};

/** Whoever gets one of these has read the learner in it. */
export const PERSONAL_TYPES = words(
  'Learner Enrollment Use Viewing FollowUp SimilarLearner Peer InfluentialPeer ProjectedPoint Intervention',
);
