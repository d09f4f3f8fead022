MATCH (course:Course {dataset: $dataset}) WHERE course.key IS NOT NULL
RETURN course.key AS key, coalesce(course.changedIn, 0) AS changedIn, coalesce(course.labelsChangedIn, 0) AS labelsChangedIn
