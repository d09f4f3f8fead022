MATCH (model:Model {id: $model}), (other:Model {id: $against})
MERGE (model)-[ruling:COMPARED_WITH]->(other)
SET ruling.mayReplace = $mayReplace, ruling.reason = $reason
