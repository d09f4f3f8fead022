UNWIND $keys AS wanted
MATCH (course:Course {dataset: wanted.dataset, key: wanted.course})
RETURN course.dataset AS dataset, course.key AS course, [(course)<-[enrollment:ENROLLED_IN]-() | enrollment.log] AS logs
