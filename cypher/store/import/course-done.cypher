MATCH (course:Course {dataset: $dataset, key: $course, updating: true})
REMOVE course.updating
