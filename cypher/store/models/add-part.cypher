MATCH (model:Model {id: $model})
CREATE (model)-[:HAS_DOCUMENT]->(:DocumentPart $part)
