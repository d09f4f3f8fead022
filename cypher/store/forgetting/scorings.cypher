// Whichever model made them, and drafts and superseded ones too.
MATCH (scoring:Scoring {dataset: $dataset})
WHERE any(key IN scoring.learners + scoring.unreadable WHERE key IN $keys)
RETURN scoring.id AS id
