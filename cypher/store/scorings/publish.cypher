// Drafts and standing scorings are gathered by course in one pass. A scoring without a day sees everything, and so
// comes after all that have one.
MATCH (model:Model {id: $model})
SET model.scoringRevision = model.scoringRevision + 1
WITH model
CALL (model) {
  MATCH (model)-[:PRODUCED]->(scoring) WHERE scoring.supersededIn IS NULL RETURN scoring
  UNION ALL
  MATCH (scoring:Scoring {job: $job, attempt: $attempt}) RETURN scoring
}
WITH model, scoring, coalesce(scoring.day, Infinity) AS day, scoring.revision IS NULL AS isDraft
WITH model, scoring.dataset AS dataset, scoring.course AS course,
  collect(CASE WHEN isDraft THEN scoring END) AS drafts, collect(CASE WHEN NOT isDraft THEN scoring END) AS standing,
  collect(CASE WHEN isDraft THEN day END) AS newDays, max(CASE WHEN isDraft THEN day END) AS lastNewDay, max(day) AS lastDay
FOREACH (old IN [each IN standing WHERE coalesce(each.day, Infinity) <= lastNewDay] |
  SET old.supersededIn = CASE WHEN coalesce(old.day, Infinity) IN newDays THEN model.scoringRevision END, old.latest = false
)
FOREACH (draft IN drafts |
  SET draft.revision = model.scoringRevision, draft.latest = draft.latest AND coalesce(draft.day, Infinity) = lastDay,
    draft.createdAt = datetime()
  CREATE (model)-[:PRODUCED]->(draft)
)
