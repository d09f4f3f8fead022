// Returns nothing once it has lapsed, since a job may have started meanwhile.
MATCH (pause:Lock {name: 'pause', holder: $holder}) WHERE pause.pausesUntil > datetime()
SET pause.pausesUntil = datetime() + duration({seconds: $seconds})
RETURN pause.holder AS holder
