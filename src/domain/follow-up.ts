export type FollowUpKind = 'CONTACT' | 'WRONG_FLAG';

/** In characters. */
export const LONGEST_NOTE = 2000;
export const LONGEST_NAME = 200;

/** What an adviser did about a warning. No model reads it. */
export interface FollowUp {
  id: string;
  dataset: string;
  course: string;
  learner: string;
  kind: FollowUpKind;
  note: string | null;
  by: string | null;
  /** When it happened, and when it was written down. Both are ISO times in UTC. */
  at: string;
  recordedAt: string;
  /** The warning as it stood when this was recorded: the current model's latest prediction, if there was one. */
  model: string | null;
  day: number | null;
  risk: number | null;
}

/** What the follow-ups of one enrollment amount to. */
export interface FollowUpStatus {
  lastContactedAt: string | null;
  flaggedWrong: boolean;
}

/** `followUps` are in order of time, the latest first. */
export function statusOf(followUps: Pick<FollowUp, 'kind' | 'at'>[]): FollowUpStatus {
  return {
    lastContactedAt: followUps.find(({ kind }) => kind === 'CONTACT')?.at ?? null,
    flaggedWrong: followUps.some(({ kind }) => kind === 'WRONG_FLAG'),
  };
}
