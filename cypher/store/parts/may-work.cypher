// Returns a row while both claims hold. For a job that assists no other, they are the same.
MATCH (:Job {id: $own.id, attempt: $own.attempt, state: 'RUNNING'})
MATCH (leader:Job {id: $leader.id, attempt: $leader.attempt, state: 'RUNNING'})
RETURN leader.id AS id
