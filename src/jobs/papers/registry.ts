import { UserError } from '../../domain/errors.ts';
import { commandLineName, listOf } from '../../domain/wording.ts';
import { aMtgcn } from './a-mtgcn.ts';
import { appTgn } from './app-tgn.ts';
import { lieDropout } from './lie-dropout.ts';
import type { Paper } from './paper.ts';
import { raHgn } from './ra-hgn.ts';
import { socialGcn } from './social-gcn.ts';

export const PAPERS: Paper[] = [appTgn, aMtgcn, socialGcn, raHgn, lieDropout];

/** A paper goes by the name of its network. */
export function paperNamed(architecture: string): Paper {
  const paper = PAPERS.find((each) => each.architecture === architecture);
  if (paper) return paper;
  const known = listOf(PAPERS.map((each) => commandLineName(each.architecture)));
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no paper "${commandLineName(architecture)}". Use one of: ${known}.`,
  );
}
