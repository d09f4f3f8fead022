import { readdirSync, readFileSync } from 'node:fs';
import { secretFile } from './home.ts';
import { variable } from './settings.ts';

const HIDDEN = '(secret)';
const VARIABLES = [
  'NEO4J_PASSWORD',
  'LEARNERGRAPH_TOKEN',
  'LEARNERGRAPH_KEY_SECRET',
  'LEARNERGRAPH_METRICS_TOKEN',
];
/** What stands between a URI's scheme and its host, a bearer token, a link's token, a named token and a JWT. */
const SHAPES =
  /(?<=:\/\/)[^\s'"]+(?=@)|(?<=\bBearer )[^\s'"]+|(?<=[?&]token=)[^\s&'"]+|\blg_[\w-]{16,}|\beyJ[\w-]+\.[\w-]+\.[\w-]+/g;

/** Takes out this process's own secrets, and whatever has the shape of another. */
export function withoutSecrets(text: string): string {
  const inUris = ['REDIS_URL', 'NEO4J_URI'].map((name) => URL.parse(variable(name) ?? '')?.password);
  return [...VARIABLES.map(variable), ...inUris, ...storedSecrets()]
    .flatMap((secret) => secret?.trim() || [])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text.replace(SHAPES, HIDDEN));
}

function storedSecrets(): string[] {
  try {
    return readdirSync(secretFile('')).map((name) => readFileSync(secretFile(name), 'utf8'));
  } catch {
    return [];
  }
}
