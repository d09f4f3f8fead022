/** Ends the run with one plain line. A file that fails to load, or an unhandled error, counts as a failure. */
export default class TallyReporter {
  onTestRunEnd(modules, unhandledErrors) {
    const count = (state) => modules.flatMap((module) => [...module.children.allTests(state)]).length;
    const broken = modules.filter(
      (module) => !module.ok() && [...module.children.allTests('failed')].length === 0,
    );
    const skipped = count('skipped') > 0 ? `, ${count('skipped')} skipped` : '';
    const line = `${count('passed')} passed, ${count('failed') + broken.length + unhandledErrors.length} failed${skipped}`;
    process.once('exit', () => console.log(line));
  }
}
