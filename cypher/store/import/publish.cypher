MATCH (dataset:Dataset {name: $dataset})
CALL () {
  MATCH (learner:Learner {dataset: $dataset}) WHERE learner.key IS NOT NULL
  RETURN count(*) AS learners, sum(COUNT { (learner)-[:INTERACTED_WITH]->() }) AS ties
}
CALL () {
  MATCH (assessment:Assessment {dataset: $dataset})
  RETURN sum(COUNT { (assessment)<-[:SUBMITTED]-() }) AS submissions
}
CALL () {
  MATCH (course:Course {dataset: $dataset})<-[enrollment:ENROLLED_IN]-() WHERE course.key IS NOT NULL
  RETURN count(*) AS enrollments, sum(enrollment.events) AS events
}
SET dataset += {
  // A course that an earlier import left half-written keeps the dataset updating.
  updating: EXISTS { (:Course {dataset: $dataset, updating: true}) },
  hidden: false, importJob: null, lastImport: $report, columnOptions: $columnOptions,
  importMemory: coalesce($memory, dataset.importMemory),
  revision: dataset.revision + CASE WHEN $changed THEN 1 ELSE 0 END,
  learners: learners, enrollments: enrollments, submissions: submissions, ties: ties, events: events,
  courses: COUNT { (:Course {dataset: $dataset}) },
  resources: COUNT { (:Resource {dataset: $dataset}) },
  videos: COUNT { (:Resource:Video {dataset: $dataset}) },
  concepts: COUNT { (:Concept {dataset: $dataset}) },
  schools: COUNT { (:School {dataset: $dataset}) },
  assessments: COUNT { (:Assessment {dataset: $dataset}) }
}
