// The dataset of a model or an experiment, also of one whose deletion was cut short.
MATCH (node:Model|Experiment|Discarded {id: $id})
RETURN coalesce(node.discardedFrom, node.dataset) AS dataset
