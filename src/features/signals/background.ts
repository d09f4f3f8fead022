import { logged, type SignalGroup } from './row.ts';

/** Where the course stands, and when the learner joined it. */
export const calendarSignals: SignalGroup = {
  write({ observation: { course, registeredDay }, rows }) {
    for (const row of rows) {
      const day = Math.max(0, row.of.day);
      row.asIs('day', logged(day));
      row.asIs('share of the course', course.end ? Math.min(1, day / course.end) : NaN);
      row.asIs('registered', registeredDay === null ? NaN : Math.asinh(registeredDay / 30));
    }
  },
};

/** How the learner's other courses went, as far as that was known. */
export const historySignals: SignalGroup = {
  write({ observation: { history }, rows }) {
    for (const row of rows) {
      const { day } = row.of;
      let [passed, failed, left, leftLately, ongoing] = [0, 0, 0, 0, 0];
      for (const { joinedDay, ending, lastDay } of history) {
        if (joinedDay >= day) continue;
        const result = ending && ending.day < day ? ending.result : null;
        if (result === 'passed') passed = 1;
        else if (result === 'failed') failed = 1;
        else if (result === 'withdrawn' && lastDay < day) left = 1;
        else if (result === 'withdrawn') leftLately = 1;
        else if (lastDay >= day) ongoing = 1;
      }
      row.asIs('passed another', passed);
      row.asIs('failed another', failed);
      row.asIs('left an earlier one', left);
      row.asIs('left one that is running', leftLately);
      row.asIs('takes another', ongoing);
    }
  },
};
