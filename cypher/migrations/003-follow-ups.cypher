CREATE CONSTRAINT follow_up_id IF NOT EXISTS FOR (n:FollowUp) REQUIRE n.id IS UNIQUE;
CREATE INDEX follow_up_course IF NOT EXISTS FOR (n:FollowUp) ON (n.dataset, n.course);
