// What may be absent is named, to get a null.
MATCH (experiment:Experiment)-[:TRIED]->(variant)
WHERE experiment.id IN $ids
WITH experiment, variant ORDER BY variant.position
RETURN experiment.id AS experiment,
  variant {.*, .at, .day, .reference, .problem, .leak, .parameterCount, .seconds, .epochSeconds} AS variant,
  COLLECT {
    MATCH (variant)-[:MEASURED]->(metrics)
    WITH metrics ORDER BY metrics.split, metrics.day, metrics.stage
    RETURN metrics {.*, .auc, .brier}
  } AS metrics
