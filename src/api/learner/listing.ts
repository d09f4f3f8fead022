import { ArgsType, Field } from 'type-graphql';
import { z } from 'zod';
import { compareKeys } from '../../domain/course.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { UserError } from '../../domain/errors.ts';
import { formatCount } from '../../domain/wording.ts';
import { learnersAfter, searchLearners, type StoredLearner } from '../../store/learners.ts';
import { LARGEST_PAGE } from '../bounds.ts';
import type { Context } from '../context.ts';
import { required } from '../loaders.ts';
import {
  type Connection,
  connectionOf,
  PageArgs,
  pageSize,
  readCursor,
  sliceOf,
  sliceOfFetched,
} from '../pagination.ts';

@ArgsType()
export class LearnerArgs extends PageArgs {
  @Field(() => String, {
    nullable: true,
    description:
      'Only those whose key or name holds each of these words, in any letter case. A whole e-mail address or name also finds its hashed key.',
  })
  search?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: 'Only those with these keys. An e-mail address or a name finds its hashed key.',
  })
  keys?: string[] | null;
}

const learnerCursor = z.strictObject({ learner: z.string() });

export async function listLearners(
  context: Context,
  dataset: Dataset,
  args: LearnerArgs,
): Promise<Connection<StoredLearner>> {
  const size = pageSize(args);
  const after = readCursor(args, learnerCursor)?.learner ?? '';
  const keys = await matchingKeys(context, dataset.name, args);
  if (keys) {
    return connectionOf(
      sliceOf(keys, size, (key) => compareKeys(key, after) > 0),
      (learner) => ({ learner }),
      async (key) => required(await context.load.learner({ dataset: dataset.name, key })),
    );
  }
  const items = await learnersAfter(context.services.database, dataset.name, after, size + 1);
  const slice = sliceOfFetched({ items, totalCount: dataset.counts.learners }, size, after !== '');
  return connectionOf(
    slice,
    ({ key }) => ({ learner: key }),
    (learner) => learner,
  );
}

/** In order. Null where nothing narrows the list. */
async function matchingKeys(
  { services, load }: Context,
  dataset: string,
  { search, keys }: LearnerArgs,
): Promise<string[] | null> {
  if (keys && keys.length > LARGEST_PAGE) {
    throw new UserError('LIMIT_EXCEEDED', `\`keys\` takes at most ${formatCount(LARGEST_PAGE)} keys.`);
  }
  const found = search ? await searchLearners(services.database, dataset, search) : null;
  const [visible, matching] = [await load.visibleLearners(dataset), new Set(found)];
  const searched = visible?.filter((key) => !found || matching.has(key)) ?? found;
  if (!keys) return searched;
  const learners = await Promise.all([...new Set(keys)].map((key) => load.learnerCalled(dataset, key)));
  const known = new Set(learners.flatMap((learner) => learner?.key ?? []));
  return searched?.filter((key) => known.has(key)) ?? [...known].sort(compareKeys);
}
