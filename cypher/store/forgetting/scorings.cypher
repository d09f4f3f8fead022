// Whichever model made them, and drafts and superseded ones too.
MATCH (scoring:Scoring {dataset: $dataset})
WHERE ($course IS NULL OR scoring.course = $course)
  AND any(key IN scoring.learners + scoring.unreadable WHERE key IN $keys)
RETURN scoring.id AS id
