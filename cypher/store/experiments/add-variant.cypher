MATCH (experiment:Experiment {id: $experiment})
CREATE (experiment)-[:TRIED]->(variant:Variant $variant)
SET variant += {
  dataset: experiment.dataset, position: toInteger(variant.position), reference: toInteger(variant.reference),
  day: toInteger(variant.day), parameterCount: toInteger(variant.parameterCount)
}
FOREACH (row IN $metrics |
  CREATE (variant)-[:MEASURED]->(metrics:Metrics)
  SET metrics = row
  SET metrics += {
    dataset: experiment.dataset, split: toInteger(row.split), day: toInteger(row.day), stage: toInteger(row.stage),
    count: toInteger(row.count), confusion: toIntegerList(row.confusion)
  }
)
