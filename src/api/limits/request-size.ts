// Checked before parsing, which recurses, and validation, whose time grows with the square of a repeated field.
import { GraphQLError, Lexer, Source, TokenKind } from 'graphql';
import { requireWithin } from './refusal.ts';

export const LARGEST_REQUEST_BYTES = 2 ** 21;
const MOST_NAMES = 2000;
const MOST_NESTING = 50;

const NESTING: Partial<Record<TokenKind, number>> = {
  [TokenKind.BRACE_L]: 1,
  [TokenKind.BRACKET_L]: 1,
  [TokenKind.BRACE_R]: -1,
  [TokenKind.BRACKET_R]: -1,
};

export function requireModestRequest(query: unknown, variables: unknown): void {
  if (typeof query === 'string') requireModestText(query);
  let level = [variables];
  for (let depth = 0; level.length > 0; depth++) {
    requireWithin(MOST_NESTING, depth, 'levels in its variables', 'Flatten them.');
    level = level.flatMap((value) =>
      typeof value === 'object' && value !== null ? (Object.values(value) as unknown[]) : [],
    );
  }
}

function requireModestText(query: string): void {
  const lexer = new Lexer(new Source(query));
  let [names, nesting] = [0, 0];
  try {
    for (let { kind } = lexer.advance(); kind !== TokenKind.EOF; { kind } = lexer.advance()) {
      names += Number(kind === TokenKind.NAME);
      nesting += NESTING[kind] ?? 0;
      requireWithin(MOST_NAMES, names, 'names in its text', 'Split it, or pass long values as variables.');
      requireWithin(MOST_NESTING, nesting, 'levels of brackets', 'Split it.');
    }
  } catch (error) {
    // The parser will say what is wrong with the text, and where.
    if (!(error instanceof GraphQLError)) throw error;
  }
}
