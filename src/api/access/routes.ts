// The policy for the routes beside GraphQL.
import type { RequestHandler } from 'express';
import {
  coursesIn,
  may,
  type Permission,
  requirePermission,
  seesCourse,
  seesDataset,
} from '../../domain/access.ts';
import { UserError } from '../../domain/errors.ts';
import { selectCourses } from '../../jobs/course-selection.ts';
import { EXPORT_KINDS, VIEW_KINDS } from '../../jobs/exports/kinds.ts';
import type { ExportAccess, WantedExport } from '../../jobs/exports/request.ts';
import type { Context } from '../context.ts';
import { contextOf } from '../http/admission.ts';

export const permitUpload: RequestHandler = (request, response, next) => {
  const context = contextOf(response);
  requireFor(context, 'DATA', 'upload');
  context.trail.record('CHANGE', 'upload', {
    dataset: request.query.dataset,
    id: request.path.slice(1) || null,
  });
  next();
};

/** The audit log gets the courses, since their learners may be millions. */
export async function permitExport(context: Context, wanted: WantedExport): Promise<ExportAccess> {
  const { caller, load, trail } = context;
  const { dataset, model, kind } = wanted;
  requireOwnDataset(context, dataset);
  if (EXPORT_KINDS[kind].tellsOfLearners) {
    requireFor(context, 'LEARNERS', 'export');
    const courses = selectCourses([...(await load.courses(dataset)).values()], wanted.courses);
    // A view holds the learners that the model has stored, from the courses that it was trained on.
    const stored = VIEW_KINDS.some((each) => each === kind) ? (await load.knownModel(model)).courses : [];
    const keys = [
      ...courses.map(({ key }) => key),
      ...stored.filter((course) => seesCourse(caller, { dataset, course })),
    ];
    trail.record('READ', 'export', { dataset, model, kind, wholeCourses: [...new Set(keys)] });
  }
  return {
    onlyCourses: coursesIn(caller, dataset) ?? undefined,
    withProtected: may(caller, 'PROTECTED_ATTRIBUTES'),
  };
}

/** It comes before any message that would list the datasets. */
export function requireOwnDataset({ caller }: Context, dataset: unknown): void {
  if (typeof dataset === 'string' && !seesDataset(caller, dataset))
    throw new UserError('NOT_FOUND', 'None of your courses is in that dataset. Name another.');
}

function requireFor({ caller, trail }: Context, permission: Permission, route: string): void {
  if (!may(caller, permission)) trail.record('REFUSED', route, {});
  requirePermission(caller, permission, `This ${route}`);
}
