import 'reflect-metadata';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { CourseResolver } from './course/resolver.ts';
import { DatasetResolver } from './dataset/resolver.ts';
import { EnrollmentResolver } from './enrollment/resolver.ts';
import { JobResolver } from './job/resolver.ts';
import { LearnerResolver } from './learner/resolver.ts';
import { ModelResolver } from './model/resolver.ts';
import { NodeResolver } from './node/resolver.ts';
import { ScoringResolver } from './prediction/resolver.ts';

export const schema = buildSchemaSync({
  resolvers: [
    NodeResolver,
    DatasetResolver,
    LearnerResolver,
    CourseResolver,
    EnrollmentResolver,
    ScoringResolver,
    ModelResolver,
    JobResolver,
  ],
  // TypeGraphQL demands one, and never calls it for a subscription that has its own `subscribe`.
  pubSub: {} as PubSub,
});
