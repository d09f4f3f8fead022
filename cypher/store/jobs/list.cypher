// The jobs in $ids, and the latest of each of $datasets, newest first.
CALL () {
  MATCH (job:Job) WHERE job.id IN $ids RETURN job
  UNION
  UNWIND $datasets AS name
  CALL (name) {
    MATCH (job:Job {dataset: name}) WHERE job.leader IS NULL
    RETURN job ORDER BY job.createdAt DESC LIMIT 100
  }
  RETURN job
}
WITH job ORDER BY job.createdAt DESC
RETURN job {
  .id, .kind, .dataset, .request, .state, .progress, .message, .attempt, .error, .errorCode, .warnings, .model,
  .experiment, .device, .history,
  leader: CASE WHEN job.leader IS NOT NULL THEN {id: job.leader, attempt: job.leaderAttempt} END,
  createdAt: job.createdAt.epochMillis, startedAt: job.startedAt.epochMillis, finishedAt: job.finishedAt.epochMillis
} AS job
