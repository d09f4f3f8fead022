MATCH (course:Course {dataset: $dataset, key: $course})
RETURN course.key AS key, course.name AS name, toString(course.start) AS start, course.end AS end,
  course.observedUntil AS observedUntil, course.kinds AS kinds,
  COLLECT {
    MATCH (course)-[has:HAS_RESOURCE]->(resource)
    RETURN {key: resource.key, kind: has.kind, name: resource.name, isVideo: resource:Video} ORDER BY has.position
  } AS resources,
  COLLECT {
    MATCH (course)-[has:HAS_ASSESSMENT]->(assessment)
    RETURN assessment {.key, .kind, .dueDay, .weight} ORDER BY has.position
  } AS assessments
