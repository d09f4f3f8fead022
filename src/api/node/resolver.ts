import { Arg, Ctx, ID, Query, Resolver } from 'type-graphql';
import type { Context } from '../context.ts';
import { findEnrollment } from '../enrollment/listing.ts';
import { decodeId } from '../global-id.ts';
import type { Loaders } from '../loaders.ts';
import { typeOfResource } from '../resource/type.ts';
import { Node } from './type.ts';

@Resolver()
export class NodeResolver {
  @Query(() => Node, { nullable: true, description: 'Any object, by its `id`.' })
  async node(@Arg('id', () => ID) id: string, @Ctx() { load }: Context): Promise<object | null> {
    const [__typename, found] = await find(id, load);
    return found && { ...found, __typename };
  }
}

async function find(id: string, load: Loaders): Promise<[string, object | null]> {
  if (id.startsWith('model-')) return ['Model', await load.model(id)];
  if (id.startsWith('job-')) return ['Job', await load.job(id)];
  if (id.startsWith('experiment-')) return ['Experiment', await load.experiment(id)];
  const parts = decodeId(id);
  // A dataset is hidden during its first import, and so is all that is in it.
  const dataset = parts && (await load.dataset(parts[1]));
  if (!parts || !dataset) return ['Node', null];
  switch (parts[0]) {
    case 'Dataset':
      return [parts[0], dataset];
    case 'Learner':
      return [parts[0], await load.learner({ dataset: dataset.name, key: parts[2] })];
    case 'Course':
      return [parts[0], await load.course({ dataset: dataset.name, course: parts[2] })];
    case 'Enrollment':
      return [
        parts[0],
        await findEnrollment(load, { dataset: dataset.name, course: parts[2], learner: parts[3] }),
      ];
    case 'Resource': {
      const resource = await load.resource({ dataset: dataset.name, key: parts[2] });
      return [resource ? typeOfResource(resource) : 'Node', resource];
    }
    case 'Concept':
      return [parts[0], await load.concept({ dataset: dataset.name, key: parts[2] })];
    case 'School':
      return [parts[0], await load.school({ dataset: dataset.name, key: parts[2] })];
  }
}
