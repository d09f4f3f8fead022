// The experiments in $ids, and the latest of each of $datasets, newest first. What may be absent is named, to get a null.
CALL () {
  MATCH (experiment:Experiment) WHERE experiment.id IN $ids RETURN experiment
  UNION
  UNWIND $datasets AS name
  CALL (name) {
    MATCH (experiment:Experiment {dataset: name}) RETURN experiment ORDER BY experiment.createdAt DESC LIMIT 100
  }
  RETURN experiment
}
WITH experiment ORDER BY experiment.createdAt DESC
RETURN experiment {
  .*, .attribute, .courses, .testCourses, .folds, .axis, createdAt: experiment.createdAt.epochMillis
} AS experiment
