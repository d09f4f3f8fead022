// While a pause lasts, no job starts but a training or an experiment. Returns nothing if another holds it.
MERGE (pause:Lock {name: 'pause'})
WITH pause WHERE pause.pausesUntil IS NULL OR pause.pausesUntil <= datetime()
SET pause.holder = $holder, pause.pausesUntil = datetime() + duration({seconds: $seconds})
RETURN pause.holder AS holder
