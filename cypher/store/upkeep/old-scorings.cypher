// The scorings that were superseded before $before, which is when their successors were published. One that still has
// links is left to the job that is to tidy them.
MATCH (model:Model)-[:PRODUCED]->(scoring) WHERE scoring.createdAt < datetime({epochMillis: toInteger($before)})
WITH model, max(scoring.revision) AS horizon
MATCH (model)-[:PRODUCED]->(old) WHERE old.supersededIn <= horizon AND NOT EXISTS { (old)-->() }
RETURN old.id AS id ORDER BY old.supersededIn
