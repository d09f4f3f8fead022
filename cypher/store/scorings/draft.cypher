// A draft has no model until it is published, so nothing that starts from a model can see it.
UNWIND $scorings AS row
CREATE (scoring:Scoring)
SET scoring = row, scoring.day = toInteger(row.day), scoring.datasetRevision = toInteger(row.datasetRevision),
  scoring.attempt = toInteger(row.attempt), scoring.learnerCount = size(row.learners)
