MATCH (draft:Scoring {job: $job}) WHERE draft.revision IS NULL AND draft.attempt <= $attempt
CALL (draft) { DETACH DELETE draft } IN TRANSACTIONS OF 1 ROW
