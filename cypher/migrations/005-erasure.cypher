CREATE CONSTRAINT forgotten_hash IF NOT EXISTS FOR (n:Forgotten) REQUIRE (n.dataset, n.hash) IS UNIQUE;
CREATE CONSTRAINT counter_name IF NOT EXISTS FOR (n:Counter) REQUIRE n.name IS UNIQUE;
CREATE INDEX scoring_dataset IF NOT EXISTS FOR (n:Scoring) ON (n.dataset);
CREATE INDEX job_lease IF NOT EXISTS FOR (n:Job) ON (n.leaseUntil);
CREATE INDEX scoring_course IF NOT EXISTS FOR (n:Scoring) ON (n.dataset, n.course);
