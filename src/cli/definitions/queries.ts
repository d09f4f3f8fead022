import { command } from '../command.ts';
import { cypherParameter } from '../cypher-parameters.ts';
import { jsonObject, number, repeated } from '../options.ts';

command(
  'query <document>',
  'answer a GraphQL query or mutation, given as text or as a .graphql file',
  () => import('../commands/query.ts'),
)
  .option('--variables <json>', 'its variables', jsonObject)
  .option('--operation <name>', 'which operation to run, if it has several');

command(
  'cypher [query]',
  'answer read-only Cypher, given as text, a .cypher file or a name; alone, list the names',
  () => import('../commands/cypher.ts'),
)
  .option('--param <key=value>', 'a parameter; repeat it for more', repeated(cypherParameter))
  .option('--parameters <json>', 'parameters as one object', jsonObject)
  .option('--limit <rows>', 'the most rows', number)
  .option('--out <file>', 'write the rows as CSV');
