import { execa } from 'execa';
import { UserError } from '../domain/errors.ts';
import { javaCommand } from './settings.ts';

const OLDEST_NODE = '20.19';
const OLDEST_JAVA = 17;

const INSTALL_LINES: Partial<Record<NodeJS.Platform, { java: string; maven: string }>> = {
  linux: { java: 'sudo apt install default-jdk-headless', maven: 'sudo apt install maven' },
  darwin: { java: 'brew install --cask temurin', maven: 'brew install maven' },
  win32: { java: 'choco install temurin', maven: 'choco install maven' },
};

function missing(tool: 'java' | 'maven', cause: string): UserError {
  const line = INSTALL_LINES[process.platform]?.[tool];
  return new UserError('UNAVAILABLE', `${cause} Install it${line ? ` with: ${line}` : '.'}`);
}

/** Node's version. */
export function requireNode(): string {
  const { node } = process.versions;
  if (node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return node;
  throw new UserError(
    'UNAVAILABLE',
    `learnergraph needs Node ${OLDEST_NODE} or later, and this is ${node}. Get one from nodejs.org.`,
  );
}

/** Java's version, if it can run Neo4j. */
export async function requireJava(): Promise<string> {
  const java = javaCommand();
  const { all } = await execa(java, ['-version'], { all: true, reject: false });
  const version = /version "([^"]+)"/.exec(all)?.[1];
  if (version && parseInt(version) >= OLDEST_JAVA) return version;
  const place = java === 'java' ? 'on the PATH' : `at ${java}, where JAVA_HOME points`;
  const found = version ? `Java ${version}` : 'none';
  throw missing('java', `Neo4j needs Java ${OLDEST_JAVA} or later, and there is ${found} ${place}.`);
}

/** Maven's version. */
export async function requireMaven(): Promise<string> {
  const { all } = await execa('mvn', ['--batch-mode', '--version'], { all: true, reject: false });
  const version = /Apache Maven (\d[\w.-]*)/.exec(all)?.[1];
  if (version) return version;
  throw missing('maven', 'Maven fetches Neo4j and TensorFlow, and no working `mvn` is on the PATH.');
}
