CREATE INDEX learner_student_number IF NOT EXISTS FOR (n:Learner) ON (n.studentNumber);
