MATCH (learner:Learner)
USING TEXT INDEX learner:Learner(searchText)
WHERE learner.searchText CONTAINS $longestWord
  AND all(word IN $words WHERE learner.searchText CONTAINS word)
  AND learner.dataset = $dataset
RETURN collect(learner.key) AS keys
