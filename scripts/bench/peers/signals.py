"""The signals of the early warning network in NumPy, for one OULAD course at a time. OULAD has no ties and no durations."""

import numpy as np
import pandas as pd

from common import COURSE, load_oulad, read_oulad

MEMORIES = (3, 7, 21, np.inf)
BEFORE_START = 30
RECENT_DAYS = 14
RESULT_DELAY = 12
NEVER = 9999
IN_CLASS, AS_IS, BOTH = (True, False), (False, True), (True, True)


def load(folder):
    people, clicks = load_oulad(folder)
    tasks = read_oulad(folder, "assessments").query("assessment_type != 'Exam'")
    work = read_oulad(folder, "studentAssessment").merge(tasks).merge(people[[*COURSE, "id_student", "row"]])
    month = people.code_presentation.str[4].map(lambda letter: ord(letter) - 64)
    starts = pd.to_datetime({"year": people.code_presentation.str[:4].astype(int), "month": month, "day": 1})
    people["start"] = (starts - starts.min()).dt.days
    people["course"] = people.code_module + "-" + people.code_presentation
    return people, clicks, tasks.assign(course=tasks.code_module + "-" + tasks.code_presentation), work


class Course:
    def __init__(self, people, clicks, tasks, work, others, kinds):
        self.people, self.others, size = people, others, len(people)
        seat = np.zeros(people.row.max() + 1, int)
        seat[people.row] = np.arange(size)
        self.seat = seat

        clicks = clicks.sort_values("date", kind="stable")
        self.who, self.when = seat[clicks.row], clicks.date.to_numpy("int16")
        site, sites = pd.factorize(clicks.id_site)
        self.cell = self.who * len(sites) + site
        self.first, self.last = np.full((size, len(sites)), NEVER, "int16"), np.full((size, len(sites)), -NEVER, "int16")
        np.minimum.at(self.first.ravel(), self.cell, self.when)
        self.replayed = 0
        channel = pd.Categorical(clicks.kind, kinds).codes % (len(kinds) + 1)
        shape = (BEFORE_START + max(self.when.max(), people.module_presentation_length.max()) + 1, size, len(kinds) + 1)
        cells = np.ravel_multi_index((self.when + BEFORE_START, self.who, channel), shape)
        self.by_kind = np.bincount(cells, clicks.sum_click, np.prod(shape)).astype("float32").reshape(shape)
        self.daily = self.by_kind.sum(2)
        self.kind_events, self.kind_days, self.summed = np.zeros(shape[1:], "float32"), np.zeros(shape[1:], "float32"), 0
        self.is_active, self.effort = (self.daily > 0).astype("float32"), np.log1p(self.daily)
        steps = np.arange(shape[0])[:, None]
        self.last_active = np.maximum.accumulate(np.where(self.daily > 0, steps, -1))
        self.longest_gap = np.maximum.accumulate(steps - np.maximum(self.last_active, BEFORE_START - 1))

        self.due = tasks.date.to_numpy()
        usual = tasks.weight.mean()
        self.weight = (tasks.weight / usual + 0.1).to_numpy() if usual > 0 else np.ones(len(tasks))
        cell = seat[work.row], pd.Index(tasks.id_assessment).get_indexer(work.id_assessment)
        self.score, self.handed, self.banked = (np.full((size, len(tasks)), fill) for fill in (np.nan, NEVER, False))
        self.score[cell], self.handed[cell], self.banked[cell] = work.score, work.date_submitted, work.is_banked

    def at(self, day):
        """Who is enrolled, and a list of (values, how they are read, slack). Days must be asked for in order."""
        people = self.people
        here = (~(people.date_unregistration < day) & ~(people.date_registration >= day)).to_numpy()
        activity, recent_days = self.activity(day)
        marks, standing = self.marks(day, here)
        leads = np.nan_to_num(
            [(x - np.nanmean(x[here])) / np.hypot(np.nanstd(x[here]), 0.05) for x in (standing, recent_days)]
        )
        groups = [self.background(day), activity, marks, self.deadlines(day, here), self.resources(day, here, leads)]
        signals = [(np.broadcast_to(x, len(people)), how, 0.05) for group in groups for x, how in group]
        return here, signals + [(x, BOTH, 1) for x in self.kinds(day).T]

    def background(self, day):
        people, others = self.people, self.others
        there = day + others.start - others.start_there
        left = others.date_unregistration < there
        joined, ended = others.date_registration < there, others.module_presentation_length + RESULT_DELAY < there
        result = others.final_result
        flags = [
            ended & result.isin(["Pass", "Distinction"]),
            ended & (result == "Fail"),
            left & ended,
            left & ~ended,
            ~left & ~ended,
        ]
        history = [np.bincount(self.seat[others.row], flag & joined, len(people)) > 0 for flag in flags]
        calendar = [np.log1p(day), day / people.module_presentation_length, np.arcsinh(people.date_registration / 30)]
        return [(x, AS_IS) for x in calendar + history]

    def activity(self, day):
        end = day + BEFORE_START
        fading = np.exp(-np.arange(end)[::-1] / np.array(MEMORIES)[:, None]).astype("float32")
        events, days, effort = (fading @ each[:end] for each in (self.daily, self.is_active, self.effort))
        last = self.last_active[end - 1]
        was_active = last >= 0
        idle = np.where(was_active, end - 1 - last, day + 7)
        first = np.where(was_active, self.is_active.argmax(0), end)
        in_class = [*np.log1p(events), *days, *np.log1p(effort), ~was_active, ((first - BEFORE_START) / 10).clip(-3, 3)]
        in_class += [np.log1p(self.longest_gap[end - 1].clip(0)), np.log1p(self.daily[:BEFORE_START].sum(0))]
        in_class += [effort[-1] / (1 + days[-1])]
        as_is = [np.minimum(4, idle / 7), np.log1p((last - first).clip(0))]
        return [(x, IN_CLASS) for x in in_class] + [(x, AS_IS) for x in as_is] + [(np.log1p(idle), BOTH)], days[1]

    def kinds(self, day):
        new = self.by_kind[self.summed : day + BEFORE_START]
        self.kind_events += new.sum(0)
        self.kind_days += (new > 0).sum(0)
        self.summed = day + BEFORE_START
        return np.log1p(np.hstack([self.kind_events, self.kind_days]))

    def marks(self, day, here):
        weight, rows = self.weight, np.arange(len(here))
        score = np.where(self.handed < day, self.score, np.nan)
        is_marked, share = ~np.isnan(score), (self.handed[here] < day).mean(0)
        highest = np.nanmax(score[here], 0)
        mark = np.nan_to_num(np.minimum(1, score / highest))
        lead = np.nan_to_num((score - np.nanmean(score[here], 0)) / (np.nanstd(score[here], 0) + 0.05 * highest))
        bounded, count = lead / (1 + np.abs(lead)), is_marked.sum(1)
        unknown = np.where(count > 0, 0, np.nan)
        latest = rows, np.where(is_marked, self.handed, -NEVER).argmax(1)
        fresh = weight * np.exp(-np.maximum(0, day - self.due) / 30)
        standing = bounded @ weight / (is_marked @ weight)
        signals = [count > 0, mark.sum(1) / count, mark @ weight / (is_marked @ weight), mark[latest] + unknown]
        signals += [np.where(is_marked, mark, 1).min(1) + unknown, np.log1p((is_marked & (mark < 0.4)).sum(1))]
        signals += [bounded.sum(1) / count, standing, bounded[latest] + unknown, lead @ fresh / (is_marked @ fresh + 0.2)]
        return [(x, BOTH) for x in [*signals, mark @ (share * weight) / (share @ weight)]], standing

    def deadlines(self, day, here):
        weight, due = self.weight, self.due
        is_handed, is_due = self.handed < day, due < day
        lacks, share = (~is_handed).astype(float), is_handed[here].mean(0)
        is_timed = is_handed & ~self.banked
        delay = np.where(is_timed, self.handed - due, 0)
        bounded, when = delay / (4 + np.abs(delay)), np.where(is_handed, self.handed, -7)
        fresh = weight * np.exp(-np.maximum(0, day - due) / 30)
        both = [np.log1p(lacks @ is_due), lacks @ (is_due * weight) / (is_due @ weight + 1e-9), np.log1p(lacks @ share**2)]
        both += [lacks @ (share**2 * weight) / (share**2 @ weight + 0.1), lacks @ (share**2 * fresh)]
        both += [np.log1p(is_handed @ (1 - share)), (is_handed & self.banked).any(1), np.log1p((delay > 0) @ weight)]
        both += [bounded.sum(1) / np.maximum(1, is_timed.sum(1)), bounded[np.arange(len(here)), when.argmax(1)]]
        both += [np.log1p(day - when.max(1))]
        as_is = [lacks @ (weight * np.exp(-np.abs(day - due) / 7)), is_due @ weight / weight.sum(), np.log1p(share.sum())]
        as_is += [np.log1p(gaps[gaps >= 0].min(initial=60)) for gaps in (due - day, day - 1 - due)]
        return [(x, BOTH) for x in both] + [(x, AS_IS) for x in as_is]

    def resources(self, day, here, leads):
        new = slice(self.replayed, np.searchsorted(self.when, day))
        np.maximum.at(self.last.ravel(), self.cell[new], self.when[new])
        self.replayed = new.stop
        used, recent = (self.first < day).astype("float32"), (self.last >= day - RECENT_DAYS).astype("float32")
        users, *totals = (np.vstack([np.ones(len(here)), leads]) * here).astype("float32") @ used
        reach, recent_reach = users / here.sum(), here.astype("float32") @ recent / here.sum()
        means, ones = [10 * total / (users + 10) for total in totals], np.ones_like(reach)
        count, rare, coverage, core, *fellows = np.float32([ones, (1 - reach) ** 4, reach, reach**3, *means]) @ used.T
        recent_count, recent_coverage, *recent_fellows = np.float32([ones, recent_reach, *means]) @ recent.T
        new_count = count - (self.first < day - RECENT_DAYS).sum(1)
        signals = [*np.log1p([count, recent_count, new_count, rare]), coverage / reach.sum(), core / (reach**3).sum()]
        signals += [recent_coverage / recent_reach.sum(), *(fellows / (count + 5)), *(recent_fellows / (recent_count + 5))]
        return [(x, IN_CLASS) for x in signals]


def signals_at(data, days_by_course, kinds):
    """Returns each row's enrollment and day, its signals against the class and as they are, and the slack of those."""
    people, clicks, tasks, work = data
    timing = ["date_registration", "date_unregistration", "module_presentation_length", "final_result"]
    others = people[["row", "id_student", "start"]].merge(
        people[["row", "id_student", "start", *timing]], on="id_student", suffixes=("", "_there")
    )
    others = others[others.row != others.row_there]
    number = pd.factorize(people.course)[0]
    parts = []
    for key, days in days_by_course.items():
        own = people[people.course == key]
        is_own = number == number[own.row.iloc[0]]
        of_own = [table[is_own[table.row]] for table in (clicks, work, others)]
        course = Course(own, of_own[0], tasks[tasks.course == key], *of_own[1:], kinds)
        for day in days:
            here, signals = course.at(day)
            values = np.float32([x for x, _, _ in signals])[:, here]
            in_class, as_is = np.array([how for _, how, _ in signals]).T
            slack = np.float32([each for _, _, each in signals])
            x = values[in_class]
            scores = (x - np.nanmean(x, 1, keepdims=True)) / np.hypot(np.nanstd(x, 1), slack[in_class])[:, None]
            parts.append((own.row.to_numpy()[here], np.full(here.sum(), day), scores.T, values[as_is].T))
    return *(np.concatenate(each) for each in zip(*parts, strict=True)), slack[as_is]
