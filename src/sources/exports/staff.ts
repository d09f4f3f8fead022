// A teacher shows only by what they do, and in some weeks they do nothing.
import { hashedKey } from '../../domain/learner-key.ts';
import type { Stage } from '../stage.ts';
import type { Memory } from './memory.ts';
import { identityOf } from './working-tables.ts';

interface Someone {
  course: string;
  who: string;
}

/** Keeps the staff of this import and earlier ones off the participants lists, and adds the earlier ones to `staff`. */
export async function markStaff(stage: Stage, memory: Memory, secret: string): Promise<void> {
  const peopleOf = (rows: string) =>
    stage.rows<Someone>(`SELECT DISTINCT course, who FROM ${rows} ORDER BY ALL`);
  const clueOf = ({ course, who }: Someone, kind: 'name' | 'user') => {
    const text = identityOf(who)[kind];
    return text === null ? null : hashedKey(secret, `staff ${course} ${kind} ${text.toLowerCase()}`);
  };
  const seen = (await peopleOf('staff')).flatMap((each) => [clueOf(each, 'name'), clueOf(each, 'user')]);
  const clues = new Set([...memory.staff, ...seen]);
  clues.delete(null);
  memory.staff = [...clues].filter((clue) => clue !== null);
  if (clues.size === 0) return;

  const loadStaffAmong = async (table: string, rows: string, kind: 'name' | 'user') =>
    stage.load(
      table,
      { course: 'VARCHAR', who: 'VARCHAR' },
      (await peopleOf(rows)).filter((each) => clues.has(clueOf(each, kind))),
    );
  await loadStaffAmong('listed_staff', 'standings WHERE isParticipant', 'name');
  await loadStaffAmong('logged_staff', 'activity WHERE isMoodle', 'user');
  await stage.run(`
    UPDATE standings SET enrolls = false WHERE isParticipant AND (course, who) IN (SELECT course, who FROM listed_staff);
    INSERT INTO staff BY NAME FROM logged_staff`);
}
