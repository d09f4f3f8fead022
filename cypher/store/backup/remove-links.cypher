// A database is restored into only when it is empty, so every link is the restore's.
MATCH ()-[link]->()
CALL (link) { DELETE link } IN TRANSACTIONS OF 5000 ROWS
