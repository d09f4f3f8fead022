import { contextFactory } from '../../api/context.ts';
import { recordFollowUp, requireEnrollment, undoFollowUp } from '../../api/follow-up/recording.ts';
import { encodeId } from '../../api/global-id.ts';
import { UserError } from '../../domain/errors.ts';
import type { FollowUp } from '../../domain/follow-up.ts';
import { listOf } from '../../domain/wording.ts';
import { printJson, selection } from '../json.ts';
import { printable } from '../printable.ts';
import { table } from '../table.ts';
import { percent, points } from '../warning-report.ts';
import { withWorkspace } from '../workspace.ts';

interface Options {
  dataset: string;
  course?: string;
  contacted?: true;
  wrong?: true;
  note?: string;
  by?: string;
  at?: string;
  undo?: string;
  json?: boolean;
}

interface History {
  predictions: { day: number | null; date: string | null; risk: number | null; change: number | null }[];
  followUps: Pick<FollowUp, 'id' | 'kind' | 'at' | 'by' | 'note'>[];
}

const HISTORY = `query ($id: ID!) { node(id: $id) { ... on Enrollment {
  learner { key name } course { key } lastContactedAt flaggedWrong
  predictions { day date risk change } followUps { id kind at recordedAt by note risk day } } } }`;

export async function run(
  learner: string,
  { contacted, wrong, undo, json, ...given }: Options,
): Promise<void> {
  const kind = contacted ? 'CONTACT' : wrong ? 'WRONG_FLAG' : null;
  if (kind === null && (given.note ?? given.by ?? given.at) !== undefined)
    throw new UserError(
      'BAD_USER_INPUT',
      '--note, --by and --at describe a follow-up. Add --contacted or --wrong.',
    );

  await withWorkspace(null, async (workspace) => {
    const context = contextFactory(workspace)();
    const enrollment = await requireEnrollment(context, { ...given, learner });
    const { dataset, course } = enrollment;
    if (kind !== null) await recordFollowUp(context, kind, { ...given, learner });
    if (undo !== undefined) {
      const ids = (await context.load.followUps(enrollment)).map(({ id }) => id);
      if (!ids.includes(undo))
        throw new UserError(
          'NOT_FOUND',
          `${learner} has no follow-up "${undo}" in ${course}. They have: ${listOf(ids) || 'none'}.`,
        );
      await undoFollowUp(context, undo);
    }

    const id = encodeId('Enrollment', dataset, course, enrollment.learner);
    const { node } = await selection<{ node: History }>(workspace, HISTORY, { id });
    if (json) printJson(node);
    else {
      const risks = kind === null && undo === undefined ? [riskTable(node)] : [];
      console.log([printable(`${learner} in ${course}`), ...risks, followUpTable(node)].join('\n\n'));
    }
  });
}

function riskTable({ predictions }: History): string {
  if (predictions.length === 0) return 'Not scored.';
  return table(
    ['day', 'date', 'risk', 'change'],
    predictions.map(({ day, date, risk, change }) => [
      String(day ?? '-'),
      date ?? '-',
      percent(risk),
      points(change),
    ]),
  );
}

function followUpTable({ followUps }: History): string {
  if (followUps.length === 0) return 'No follow-ups.';
  return table(
    ['id', 'when (UTC)', 'what', 'by', 'note'],
    followUps.map(({ id, kind, at, by, note }) => [
      id,
      at.slice(0, 16).replace('T', ' '),
      kind === 'CONTACT' ? 'contacted' : 'flag wrong',
      ...[by, note].map((text) => text?.replaceAll('\n', ' ') ?? ''),
    ]),
  );
}
