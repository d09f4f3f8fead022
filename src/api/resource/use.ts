import { GraphQLSafeInt } from 'graphql-scalars';
import { Ctx, Field, Float, Int, ObjectType, Root } from 'type-graphql';
import type { StoredResource } from '../../store/catalog.ts';
import type { StoredCourse } from '../../store/courses.ts';
import type { StoredUse } from '../../store/uses.ts';
import { Withholdable } from '../access/withholdable.ts';
import type { Context } from '../context.ts';
import { CourseType } from '../course/type.ts';
import { EnrollmentReference } from '../enrollment/reference.ts';
import { required } from '../loaders.ts';
import { connectionType } from '../pagination.ts';
import { ResourceType, VideoType } from './type.ts';

export function completionOf(covered: number | null, { duration }: StoredResource): number | null {
  return covered === null || !duration ? null : Math.min(1, covered / duration);
}

async function resourceOf({ dataset, resource }: StoredUse, { load }: Context): Promise<StoredResource> {
  return required(await load.resource({ dataset, key: resource }));
}

@ObjectType()
abstract class UseFields extends EnrollmentReference {
  @Field(() => CourseType, { name: 'course', description: 'The course in which it happened.' })
  async resolveCourse(@Root() use: StoredUse, @Ctx() { load }: Context): Promise<StoredCourse> {
    return required(await load.course(use));
  }

  @Field(() => GraphQLSafeInt, { description: 'Clicks, plays and other events.' })
  events!: number;

  @Field(() => GraphQLSafeInt, {
    nullable: true,
    description: 'The time spent, repeats included. Null where the source does not say.',
  })
  seconds?: number;

  @Field(() => Int, { nullable: true, description: 'The day of the first event.' })
  firstDay?: number;

  @Field(() => Int, { nullable: true, description: 'The day of the last event.' })
  lastDay?: number;
}

@ObjectType('Use', { description: "One learner's use of one resource, over a whole course." })
class UseType extends UseFields {
  @Field(() => ResourceType, { name: 'resource', description: 'What was used.' })
  resolveResource(@Root() use: StoredUse, @Ctx() context: Context): Promise<StoredResource> {
    return resourceOf(use, context);
  }
}

@ObjectType('Viewing', { description: 'All that one learner watched of one video, over a whole course.' })
class ViewingType extends UseFields {
  @Field(() => VideoType, { description: 'What was watched.' })
  video(@Root() use: StoredUse, @Ctx() context: Context): Promise<StoredResource> {
    return resourceOf(use, context);
  }

  @Field(() => Float, {
    nullable: true,
    description:
      'The seconds of the video that were seen at least once. Null where the source has no positions.',
  })
  covered?: number;

  @Field(() => Float, {
    nullable: true,
    description: "`covered` as a share of the video's `duration`, from 0 to 1. Null without either.",
  })
  async completion(@Root() use: StoredUse, @Ctx() context: Context): Promise<number | null> {
    return completionOf(use.covered ?? null, await resourceOf(use, context));
  }
}

@ObjectType('UseTotals', { description: 'How much a resource was used, in all of its courses.' })
export class UseTotalsType extends Withholdable {
  @Field(() => Int, {
    nullable: true,
    description: 'The people who used it. One who did so in two courses counts once.',
  })
  learners!: number;

  @Field(() => GraphQLSafeInt, { nullable: true, description: 'The events of all of them.' })
  events!: number;

  @Field(() => GraphQLSafeInt, {
    nullable: true,
    description: 'The time that they spent. Null where no use has one.',
  })
  seconds!: number | null;

  @Field(() => Int, { nullable: true, description: 'The earliest `firstDay` of a use.' })
  firstDay!: number | null;

  @Field(() => Int, { nullable: true, description: 'The latest `lastDay` of a use.' })
  lastDay!: number | null;
}

export const UseConnection = connectionType('Use', () => UseType);
export const ViewingConnection = connectionType('Viewing', () => ViewingType);
