// Writes schema/schema.graphql from the TypeGraphQL classes, and the dashboard's types from that file.
// With --check, fails if that would change either.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { schema } from '../src/api/schema.ts';
import { packageFile } from '../src/runtime/settings.ts';

async function emit(name: string, text: string): Promise<void> {
  if (!process.argv.includes('--check')) await writeFile(packageFile(name), text);
  else if ((await readFile(packageFile(name), 'utf8')) !== text) {
    console.error(`${name} is out of date. Run \`npm run schema\`.`);
    process.exitCode = 1;
  }
}

await emit(
  'schema/schema.graphql',
  `# Written by \`npm run schema\`. Edit the classes in src/api instead.\n\n${printSchema(lexicographicSortSchema(schema))}\n`,
);

// tsconfig.json tells it where the schema is.
const draft = path.join(await mkdtemp(path.join(tmpdir(), 'learnergraph-types-')), 'schema.d.ts');
await execa('gql-tada', ['generate-output', '--output', draft], { cwd: packageFile(), preferLocal: true });
await emit('src/dashboard/api/schema.d.ts', await readFile(draft, 'utf8'));
await rm(path.dirname(draft), { recursive: true });
