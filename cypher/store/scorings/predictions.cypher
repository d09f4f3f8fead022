MATCH (scoring:Scoring) WHERE scoring.id IN $ids
RETURN scoring.id AS id, scoring.learners AS learners, scoring.probabilities AS probabilities, scoring.unreadable AS unreadable
