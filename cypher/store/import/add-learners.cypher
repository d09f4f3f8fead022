// `values` are the element ids of the learner's own attributes.
UNWIND $learners AS row
CREATE (learner:Learner {dataset: $dataset, key: row.key, name: row.name, studentNumber: row.studentNumber, searchText: row.searchText})
WITH learner, row
UNWIND row.values AS id
MATCH (attribute) WHERE elementId(attribute) = id
CREATE (learner)-[:HAS_ATTRIBUTE]->(attribute)
