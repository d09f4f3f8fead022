import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from 'type-graphql';
import { type FollowUp, statusOf } from '../../domain/follow-up.ts';
import type { StoredEnrollment } from '../../store/enrollments.ts';
import type { Context } from '../context.ts';
import { findEnrollment } from '../enrollment/listing.ts';
import { EnrollmentType } from '../enrollment/type.ts';
import { required } from '../loaders.ts';
import { recordFollowUp, undoFollowUp } from './recording.ts';
import { FollowUpInput, FollowUpType } from './type.ts';

@Resolver(() => FollowUpType)
export class FollowUpResolver {
  @Mutation(() => FollowUpType, { description: 'Records that an adviser got in touch with a learner.' })
  recordContact(
    @Arg('input', () => FollowUpInput) input: FollowUpInput,
    @Ctx() context: Context,
  ): Promise<FollowUp> {
    return recordFollowUp(context, 'CONTACT', input);
  }

  @Mutation(() => FollowUpType, {
    description:
      'Records that a learner is not at risk. Their risk stays as it is, and lists can leave them out.',
  })
  markFlagWrong(
    @Arg('input', () => FollowUpInput) input: FollowUpInput,
    @Ctx() context: Context,
  ): Promise<FollowUp> {
    return recordFollowUp(context, 'WRONG_FLAG', input);
  }

  @Mutation(() => EnrollmentType, {
    description: 'Deletes a follow-up, and returns the enrollment that had it.',
  })
  async undoFollowUp(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<StoredEnrollment> {
    const key = await undoFollowUp(context, id);
    return required(await findEnrollment(context.load, key));
  }

  @FieldResolver(() => EnrollmentType, { description: 'Whom it is about.' })
  async enrollment(@Root() followUp: FollowUp, @Ctx() { load }: Context): Promise<StoredEnrollment> {
    return required(await findEnrollment(load, followUp));
  }
}

@Resolver(() => EnrollmentType)
export class EnrollmentFollowUpsResolver {
  @FieldResolver(() => [FollowUpType], { description: 'What advisers have done about it, the latest first.' })
  followUps(@Root() enrollment: StoredEnrollment, @Ctx() { load }: Context): Promise<FollowUp[]> {
    return load.followUps(enrollment);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'When an adviser last got in touch, in ISO 8601.',
  })
  async lastContactedAt(
    @Root() enrollment: StoredEnrollment,
    @Ctx() { load }: Context,
  ): Promise<string | null> {
    return statusOf(await load.followUps(enrollment)).lastContactedAt;
  }

  @FieldResolver(() => Boolean, { description: 'Whether an adviser has marked its flag wrong.' })
  async flaggedWrong(@Root() enrollment: StoredEnrollment, @Ctx() { load }: Context): Promise<boolean> {
    return statusOf(await load.followUps(enrollment)).flaggedWrong;
  }
}
