UNWIND $learners AS row
MERGE (learner:Learner {dataset: $dataset, key: row.key})
WITH learner, row
WHERE learner.searchText IS NULL OR row.name <> coalesce(learner.name, '')
SET learner.name = row.name, learner.searchText = row.searchText
RETURN count(*) AS changed
