/** In a worker, aborted once it has been told that it will soon be stopped. */
export const draining = new AbortController();
