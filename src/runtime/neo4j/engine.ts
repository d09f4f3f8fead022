import { rename } from 'node:fs/promises';
import path from 'node:path';
import type { Engine } from '../engines.ts';

const VERSION = '5.26.30';

export const neo4jEngine: Engine = {
  title: `Neo4j ${VERSION}`,
  name: `neo4j-${VERSION}`,
  artifacts: [
    { group: 'org.neo4j', name: 'neo4j', version: VERSION, withDependencies: true },
    { group: 'org.neo4j.client', name: 'neo4j-browser', version: '5.24.0', withDependencies: false },
  ],
  async unpack(jars, folder) {
    for (const jar of jars) {
      const name = path.basename(jar);
      if (!name.startsWith('tensorflow-')) await rename(jar, path.join(folder, name));
    }
  },
};
