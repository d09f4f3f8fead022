CREATE (experiment:Experiment $experiment)
SET experiment += {
  createdAt: datetime(), datasetRevision: toInteger(experiment.datasetRevision), seed: toInteger(experiment.seed),
  folds: toInteger(experiment.folds), repeats: toInteger(experiment.repeats), trainings: toInteger(experiment.trainings)
}
