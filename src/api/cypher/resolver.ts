import { Args, Ctx, Query, Resolver } from 'type-graphql';
import { CYPHER_LIMITS, type Table } from '../../domain/cypher.ts';
import { UserError } from '../../domain/errors.ts';
import { runAnalystQuery } from '../../store/analyst/query.ts';
import type { Context } from '../context.ts';
import { CypherArgs, TableType } from './type.ts';

/** Aliases would otherwise multiply every limit. */
const MOST_QUERIES_A_REQUEST = 10;
const queriesAsked = new WeakMap<Context, number>();

@Resolver()
export class CypherResolver {
  @Query(() => TableType, {
    nullable: true,
    description: `Read-only Cypher over the whole graph, for at most ${CYPHER_LIMITS.seconds} s. Writes, files, URLs, procedures and administration are refused.`,
  })
  cypher(@Args(() => CypherArgs) args: CypherArgs, @Ctx() context: Context): Promise<Table> {
    const asked = (queriesAsked.get(context) ?? 0) + 1;
    queriesAsked.set(context, asked);
    if (asked > MOST_QUERIES_A_REQUEST) {
      throw new UserError(
        'LIMIT_EXCEEDED',
        `A request may ask for \`cypher\` ${MOST_QUERIES_A_REQUEST} times. Send the rest in another.`,
      );
    }
    return runAnalystQuery(context.services.database, args);
  }
}
