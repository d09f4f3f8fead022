import 'reflect-metadata';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { guarded } from './access/guard.ts';
import { AccessResolver } from './access/resolver.ts';
import { ModelAttentionResolver } from './attention/overall.ts';
import {
  AttentionResolver,
  EnrollmentAttentionResolver,
  LearnerAttentionResolver,
  NeighborAttentionResolver,
} from './attention/resolver.ts';
import { CourseCatalogResolver } from './catalog/course-resolver.ts';
import { DatasetCatalogResolver } from './catalog/dataset-resolver.ts';
import { ConceptResolver } from './concept/resolver.ts';
import { CourseResolver } from './course/resolver.ts';
import { CypherResolver } from './cypher/resolver.ts';
import { ROW_TYPE } from './cypher/type.ts';
import { DatasetResolver } from './dataset/resolver.ts';
import { EnrollmentResolver } from './enrollment/resolver.ts';
import { ErasureResolver } from './erasure/resolver.ts';
import { EXPERIMENT_RESOLVERS } from './experiment/resolver.ts';
import { ExplanationResolver } from './explanation/resolver.ts';
import { EnrollmentFollowUpsResolver, FollowUpResolver } from './follow-up/resolver.ts';
import {
  CourseInterventionsResolver,
  EnrollmentInterventionsResolver,
  RulesResolver,
} from './intervention/resolver.ts';
import { JobHistoryResolver } from './job/history-resolver.ts';
import { JobResolver } from './job/resolver.ts';
import { LearnerResolver } from './learner/resolver.ts';
import { ModelInsightsResolver } from './model/insights.ts';
import { ModelResolver } from './model/resolver.ts';
import { NodeResolver } from './node/resolver.ts';
import { CourseTiesResolver, EnrollmentPeersResolver } from './peer/resolver.ts';
import { ScoringResolver } from './prediction/resolver.ts';
import { ProjectionColumnsResolver } from './projection/columns.ts';
import { PredictionStalenessResolver, ScoringStalenessResolver } from './prediction/staleness.ts';
import { CourseProjectionResolver, DatasetProjectionResolver } from './projection/resolver.ts';
import { CourseShapResolver, EnrollmentShapResolver, ModelShapResolver } from './shap/resolver.ts';
import { ResourceResolver, VideoResolver } from './resource/resolver.ts';
import { OtherResourceType } from './resource/type.ts';
import { EnrollmentUsesResolver, LearnerUsesResolver } from './resource/user-resolver.ts';
import { SchoolResolver } from './school/resolver.ts';
import { MatchResolver, SimilarEnrollmentsResolver, SimilarLearnersResolver } from './similarity/resolver.ts';
import { StagedModelResolver } from './stage/model-resolver.ts';
import { CourseStagesResolver, StageResolver, TrajectoryResolver } from './stage/resolver.ts';
import { ImportReportResolver, UploadResolver } from './upload/resolver.ts';
import { ShortlistResolver, WarningResolver } from './warning/resolver.ts';

const unguarded = buildSchemaSync({
  resolvers: [
    AccessResolver,
    NodeResolver,
    DatasetResolver,
    LearnerResolver,
    CourseResolver,
    EnrollmentResolver,
    ScoringResolver,
    ScoringStalenessResolver,
    PredictionStalenessResolver,
    ModelResolver,
    JobResolver,
    JobHistoryResolver,
    ...EXPERIMENT_RESOLVERS,
    ErasureResolver,
    UploadResolver,
    ImportReportResolver,
    CypherResolver,
    SimilarEnrollmentsResolver,
    SimilarLearnersResolver,
    MatchResolver,
    TrajectoryResolver,
    CourseStagesResolver,
    StageResolver,
    EnrollmentPeersResolver,
    CourseTiesResolver,
    EnrollmentInterventionsResolver,
    CourseInterventionsResolver,
    RulesResolver,
    WarningResolver,
    ShortlistResolver,
    FollowUpResolver,
    EnrollmentFollowUpsResolver,
    ExplanationResolver,
    CourseProjectionResolver,
    DatasetProjectionResolver,
    ProjectionColumnsResolver,
    ModelInsightsResolver,
    ModelAttentionResolver,
    StagedModelResolver,
    EnrollmentAttentionResolver,
    LearnerAttentionResolver,
    AttentionResolver,
    NeighborAttentionResolver,
    EnrollmentShapResolver,
    CourseShapResolver,
    ModelShapResolver,
    DatasetCatalogResolver,
    CourseCatalogResolver,
    ResourceResolver,
    VideoResolver,
    LearnerUsesResolver,
    EnrollmentUsesResolver,
    ConceptResolver,
    SchoolResolver,
  ],
  orphanedTypes: [OtherResourceType],
  scalarsMap: [ROW_TYPE],
  // TypeGraphQL demands one, and never calls it for a subscription that has its own `subscribe`.
  pubSub: {} as PubSub,
});

export const schema = guarded(unguarded);
