// Decides what each column of a table is. docs/importing.md gives the rules.
import type { ColumnReport } from '../../domain/dataset.ts';
import type { StoredAttribute } from '../../domain/stored-dataset.ts';
import { countOf } from '../../domain/wording.ts';
import type { Stage } from '../stage.ts';
import { type Column, reportOf, type TableFile } from './columns.ts';
import type { Declared } from './declared.ts';
import { type Held, nameWordsOf, whyFreeText } from './free-text.ts';
import {
  isMostlyNumbers,
  type Notation,
  notationOf,
  type Profile,
  profileCells,
  requireNumbers,
} from './numbers.ts';
import { isClassColumn, likelyOutcomes } from './outcome-column.ts';
import { holdsNames, identifyingContent, isProtected } from './privacy.ts';
import { folded } from './spellings.ts';

export interface ColumnPlan {
  column: Column;
  report: ColumnReport;
  /** Absent for text. */
  notation?: Notation;
  isGrade?: boolean;
  /** Whether a list of ties might name learners by it. */
  mayBeKey?: boolean;
}

interface Evidence {
  stage: Stage;
  file: TableFile;
  declared: Declared;
  stored: StoredAttribute[];
  profiles: Profile[];
  rows: number;
  people: number;
  likely: Column[];
}

export async function planColumns(
  stage: Stage,
  file: TableFile,
  declared: Declared,
  stored: StoredAttribute[],
): Promise<ColumnPlan[]> {
  const profiles = await profileCells(stage, 'cells');
  const [size] = await stage.rows<{ rows: number; people: number }>(
    'SELECT count(*)::INTEGER AS rows, count(DISTINCT learner)::INTEGER AS people FROM members',
  );
  const taken = [declared.key, declared.course, ...declared.ignore, ...declared.protected];
  const candidates = await likelyOutcomes(
    stage,
    file.columns.filter((column) => !taken.includes(column)),
  );
  // The grade is the outcome only where nothing else could be.
  const others = candidates.filter((column) => column !== declared.grade);
  const likely = others.length > 0 ? others : candidates;
  const outcome = declared.outcome ?? (likely.length === 1 ? likely[0] : undefined);

  const evidence = { stage, file, declared: { ...declared, outcome }, stored, profiles, likely, ...size };
  const plans = [];
  for (const column of file.columns) {
    const plan = await planColumn(column, evidence);
    // The writer removes a stored attribute that has become the outcome, and needs its stored name for that.
    plan.report.name = storedAs(column, stored)?.name ?? plan.report.name;
    plans.push(plan);
  }
  return plans;
}

/** Of the categories that no option names and no earlier import stored. Call it after `planColumns`. */
export async function leaveOutFreeText(
  stage: Stage,
  plans: ColumnPlan[],
  { categories, protected: guarded }: Declared,
  stored: StoredAttribute[],
): Promise<void> {
  const unasked = plans.filter(
    ({ column, report }) =>
      report.role === 'CATEGORY' &&
      ![...categories, ...guarded].includes(column) &&
      !storedAs(column, stored),
  );
  if (unasked.length === 0) return;
  const valuesOf = ({ column }: ColumnPlan) =>
    stage.rows<Held>(`
      SELECT text, count(DISTINCT learner)::INTEGER AS people FROM cells JOIN members USING (row)
      WHERE position = ${column.position} GROUP BY text`);
  const names = [];
  for (const plan of plans.filter(
    ({ column, report }) => report.role === 'LEFT_OUT' && holdsNames(column.title),
  ))
    names.push((await valuesOf(plan)).map(({ text }) => text));
  const people = await stage.count('(SELECT DISTINCT learner FROM members)');
  const surroundings = { people, names: nameWordsOf(names.flat()) };
  for (const plan of unasked) {
    const reason = whyFreeText(plan.column.title, await valuesOf(plan), surroundings);
    if (reason) plan.report = reportOf(plan.column, 'LEFT_OUT', `${reason}; --categories keeps it`);
  }
}

async function planColumn(column: Column, evidence: Evidence): Promise<ColumnPlan> {
  const { declared, likely, profiles, stored } = evidence;
  const profile = profiles.find(({ position }) => position === column.position);
  if (column === declared.key) return { column, report: reportOf(column, 'KEY') };
  if (column === declared.course) return { column, report: reportOf(column, 'COURSE') };
  if (column === declared.outcome) return planOutcome(column, profile, evidence);
  if (column === declared.grade) {
    const notation =
      profile && (await numbersIn(column, profile, evidence, 'name another column with --grade'));
    return { column, report: reportOf(column, 'GRADE'), notation, isGrade: true };
  }
  if (column.title === '') return { ...leftOut(column, 'it has no header'), mayBeKey: column.position === 0 };
  if (declared.ignore.includes(column)) {
    return leftOut(
      column,
      `--ignore names it${storedAs(column, stored) ? '; what was imported before stays' : ''}`,
    );
  }
  if (!declared.outcome && likely.includes(column))
    return leftOut(column, 'it is one of several that may be the outcome; choose with --outcome');
  return profile ? planAttribute(column, profile, evidence) : leftOut(column, 'it is empty');
}

async function planOutcome(
  column: Column,
  profile: Profile | undefined,
  evidence: Evidence,
): Promise<ColumnPlan> {
  const { grade, categories } = evidence.declared;
  const isNumber = profile && !categories.includes(column) && (column === grade || isMostlyNumbers(profile));
  const notation = isNumber ? await numbersIn(column, profile, evidence) : undefined;
  const isGrade = isNumber && (grade ?? column) === column;
  const note = `known in ${countOf(profile?.filled ?? 0, 'row')}${isGrade ? '; also the grade' : ''}`;
  return { column, report: reportOf(column, 'OUTCOME', note), notation, isGrade };
}

async function planAttribute(column: Column, profile: Profile, evidence: Evidence): Promise<ColumnPlan> {
  const { declared, people } = evidence;
  const stored = storedAs(column, evidence.stored);
  const [isCategory, isGuarded] = [declared.categories.includes(column), declared.protected.includes(column)];
  const content =
    stored || isCategory || isGuarded ? null : identifyingContent(column.title, profile, people);
  if (content) {
    const plan = leftOut(column, `it seems to identify people (${content}), so it is not stored`);
    return { ...plan, mayBeKey: profile.distinct >= 0.9 * people };
  }

  const isNumber = !isCategory && (stored?.isNumber ?? isMostlyNumbers(profile));
  return {
    column,
    notation: isNumber ? await numbersIn(column, profile, evidence) : undefined,
    report: {
      ...reportOf(column, isNumber ? 'NUMBER' : 'CATEGORY', attributeNote(column, profile, evidence)),
      protected: isGuarded || stored?.protected === true || isProtected(column.title),
    },
  };
}

function attributeNote(
  column: Column,
  { filled }: Profile,
  { declared, likely, rows }: Evidence,
): string | null {
  if (likely.includes(column)) return 'it may give the outcome away; if so, name it with --grade or --ignore';
  if (!declared.outcome && isClassColumn(column))
    return 'it may be a school class; if it is the outcome, name it with --outcome';
  return filled < rows ? `no value in ${countOf(rows - filled, 'row')}` : null;
}

async function numbersIn(
  column: Column,
  profile: Profile,
  { stage, file, profiles }: Evidence,
  otherRemedy = `add --categories "${column.title.replaceAll(',', '')}" if its values are codes`,
): Promise<Notation> {
  const notation = notationOf(file, column, profile, profiles);
  await requireNumbers(stage, file, column, profile, notation, otherRemedy);
  return notation;
}

function storedAs({ title }: Column, stored: StoredAttribute[]): StoredAttribute | undefined {
  return stored.find(({ name }) => folded(name) === folded(title));
}

function leftOut(column: Column, reason: string): ColumnPlan {
  return { column, report: reportOf(column, 'LEFT_OUT', reason) };
}
