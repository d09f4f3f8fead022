import { Arg, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import { listTokens, type StoredToken } from '../../store/tokens.ts';
import type { Context } from '../context.ts';
import { type IssuedToken, issueToken, revokeToken } from './tokens.ts';
import { IssuedTokenType, MeType, TokenInput, TokenType } from './type.ts';

@Resolver()
export class AccessResolver {
  @Query(() => MeType, { description: "The caller's role, permissions and courses." })
  me(@Ctx() { caller: { name, role, permissions, courses } }: Context): MeType {
    const taught =
      courses &&
      [...courses].flatMap(([dataset, keys]) => [...keys].sort().map((course) => ({ dataset, course })));
    return { name, role, permissions: [...permissions], courses: taught };
  }

  @Query(() => [TokenType], { nullable: true, description: 'The named tokens, by name.' })
  tokens(@Ctx() { services }: Context): Promise<StoredToken[]> {
    return listTokens(services.database);
  }

  @Mutation(() => IssuedTokenType, { description: 'Makes a named token.' })
  issueToken(
    @Arg('input', () => TokenInput) input: TokenInput,
    @Ctx() { services }: Context,
  ): Promise<IssuedToken> {
    return issueToken(services.database, input);
  }

  @Mutation(() => String, { description: 'Ends a token, within a second on every server. Returns its name.' })
  async revokeToken(@Arg('name', () => String) name: string, @Ctx() { services }: Context): Promise<string> {
    await revokeToken(services.database, name);
    return name;
  }
}
