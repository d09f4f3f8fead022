import { countOf } from '../../domain/wording.ts';
import { importStaff } from '../../jobs/staff-import.ts';
import { printJson } from '../json.ts';
import { withWorkspace } from '../workspace.ts';

export function run(file: string, { dataset, json }: { dataset: string; json?: boolean }): Promise<void> {
  return withWorkspace(null, async ({ database }) => {
    const { people, courses } = await importStaff(database, dataset, file);
    if (json) printJson({ people, courses });
    else
      console.log(`The staff table now has ${countOf(people, 'teacher')}, in ${countOf(courses, 'course')}.`);
  });
}
