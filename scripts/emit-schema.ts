// Writes schema/schema.graphql from the TypeGraphQL classes. With --check, fails if that would change it.
import { readFile, writeFile } from 'node:fs/promises';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { schema } from '../src/api/schema.ts';
import { packageFile } from '../src/runtime/settings.ts';

const file = packageFile('schema', 'schema.graphql');
const text = `# Written by \`npm run schema\`. Edit the classes in src/api instead.\n\n${printSchema(lexicographicSortSchema(schema))}\n`;

if (!process.argv.includes('--check')) await writeFile(file, text);
else if ((await readFile(file, 'utf8')) !== text) {
  console.error('schema/schema.graphql is out of date. Run `npm run schema`.');
  process.exitCode = 1;
}
