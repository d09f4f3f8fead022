// Notes that courses change in the revision that this import will publish. A scoring sees only what came before its day.
MATCH (dataset:Dataset {name: $dataset})
UNWIND $touches AS touch
MATCH (course:Course {dataset: $dataset, key: touch.course})
SET course.changedIn = dataset.revision + 1,
  course.labelsChangedIn = CASE WHEN touch.changesLabels THEN dataset.revision + 1 ELSE course.labelsChangedIn END
WITH touch
MATCH (scoring:Scoring {dataset: $dataset, course: touch.course})
WHERE scoring.supersededIn IS NULL AND coalesce(scoring.day, Infinity) > touch.firstDay
SET scoring.stale = true
