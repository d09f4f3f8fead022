// A new value of the learner's own replaces the older one of its name. It returns a row for each who changed.
UNWIND $learners AS row
MATCH (learner) WHERE elementId(learner) = row.id
WITH learner, row,
  [(learner)-[has:HAS_ATTRIBUTE]->(value) WHERE has.course IS NULL | {has: has, id: elementId(value), name: value.name}] AS held
WITH learner, row, held, row.name <> coalesce(learner.name, '') AS isRenamed,
  row.studentNumber <> coalesce(learner.studentNumber, '') AS isNumbered,
  [id IN row.values WHERE none(own IN held WHERE own.id = id)] AS added
WHERE isRenamed OR isNumbered OR size(added) > 0
FOREACH (_ IN CASE WHEN isRenamed THEN [1] END | SET learner.name = row.name, learner.searchText = row.searchText)
FOREACH (_ IN CASE WHEN isNumbered THEN [1] END | SET learner.studentNumber = row.studentNumber)
WITH learner, held, added
CALL (learner, held, added) {
  UNWIND added AS id
  MATCH (attribute) WHERE elementId(attribute) = id
  FOREACH (older IN [own IN held WHERE own.name = attribute.name | own.has] | DELETE older)
  CREATE (learner)-[:HAS_ATTRIBUTE]->(attribute)
}
RETURN elementId(learner) AS id, size(added) > 0 AS hasNewValues
