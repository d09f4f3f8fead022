import type { ScoringSubject } from '../../domain/scoring.ts';
import { scoreCourses } from '../../learning/scorer.ts';
import { isInstalled } from '../../runtime/engines.ts';
import { tensorFlowEngine } from '../../runtime/tensorflow/engine.ts';
import type { Database } from '../../store/database.ts';
import { readFit, requireModel } from '../../store/models.ts';
import { openProcessor } from '../../tensor/processor.ts';
import { readCourses } from './handler.ts';

/** Each learner's embedding at a day for which none are stored. */
export async function embed(database: Database, scoring: ScoringSubject): Promise<Map<string, Float32Array>> {
  const model = await requireModel(database, scoring.model);
  const [course] = await readCourses(database, scoring.dataset, [{ key: scoring.course }]);
  const ignore = () => undefined;
  const [{ learners, embeddings }] = await scoreCourses(
    model,
    await readFit(database, model.id),
    [{ course, days: [scoring.day], embeddingDay: scoring.day }],
    // Whichever build is there: a request is no time for a download.
    await openProcessor(isInstalled(tensorFlowEngine('cpu')) ? 'CPU' : 'AUTO', ignore),
    ignore,
  );
  return new Map(embeddings?.map((embedding, row) => [learners[row], embedding]));
}
