import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { UserError } from '../domain/errors.ts';
import { requireJava, requireMaven } from './tools.ts';

export interface Artifact {
  group: string;
  name: string;
  version: string;
  classifier?: string;
  withDependencies: boolean;
}

const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies';

/** Copies the artifacts' jars into `folder`/jars, through the user's own Maven and its mirrors. */
export async function fetchArtifacts(
  artifacts: Artifact[],
  folder: string,
  onDownload: (file: string) => void,
): Promise<string> {
  await requireJava();
  await requireMaven();
  await writeFile(path.join(folder, 'pom.xml'), pomOf(artifacts));
  // Checksums keep a cut-off file out of Maven's own cache; updating retries what failed last time.
  const options = ['--batch-mode', '--strict-checksums', '--update-snapshots', '-DoutputDirectory=jars'];
  const maven = execa('mvn', [...options, COPY_GOAL], { cwd: folder, all: true, reject: false });
  for await (const line of maven) {
    const file = /Downloading from .*\/([^/\s]+)$/.exec(line)?.[1];
    if (file) onDownload(file);
  }
  const { failed, all } = await maven;
  if (failed) {
    const cause = /\[ERROR\] (.+)/.exec(all)?.[1] ?? 'it stopped before the end';
    throw new UserError(
      'UNAVAILABLE',
      `Maven could not fetch the engines: ${cause}\nCheck your connection and Maven's settings.xml, then run the command again. Finished downloads are kept.`,
    );
  }
  return path.join(folder, 'jars');
}

function pomOf(artifacts: Artifact[]): string {
  const alone =
    '<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>';
  const dependencies = artifacts.map(
    ({ group, name, version, classifier, withDependencies }) => `
    <dependency>
      <groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>
      ${classifier ? `<classifier>${classifier}</classifier>` : ''}${withDependencies ? '' : alone}
    </dependency>`,
  );
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>learnergraph</groupId><artifactId>engines</artifactId><version>1</version>
  <packaging>pom</packaging>
  <dependencies>${dependencies.join('')}
  </dependencies>
</project>
`;
}
