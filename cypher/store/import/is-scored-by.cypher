RETURN EXISTS {
  MATCH (model:Model)-[:PRODUCED]->(:Scoring {dataset: $dataset}) WHERE model.architecture IN $architectures
} AS isScored
