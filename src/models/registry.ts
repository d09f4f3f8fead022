import type { Counts } from '../domain/dataset.ts';
import { UserError } from '../domain/errors.ts';
import type { Target } from '../domain/model.ts';
import { commandLineName, listOf } from '../domain/wording.ts';
import { aMtgcn } from './a-mtgcn/index.ts';
import { appTgn } from './app-tgn/index.ts';
import type { Architecture } from './architecture.ts';
import { earlyWarning } from './early-warning/index.ts';
import { cnn, cnnLstm, gat, gcn, gru, lstm, multiView, rgcn } from './baselines/index.ts';
import { lieDropout } from './lie-dropout/index.ts';
import { logistic } from './logistic/index.ts';
import { mlpBaseline } from './mlp/index.ts';
import { raHgn } from './ra-hgn/index.ts';
import { socialGcn } from './social-gcn/index.ts';

export const ARCHITECTURES: Readonly<Record<string, Architecture>> = {
  EARLY_WARNING: earlyWarning,
  APP_TGN: appTgn,
  A_MTGCN: aMtgcn,
  SOCIAL_GCN: socialGcn,
  RA_HGN: raHgn,
  LIE_DROPOUT: lieDropout,
  LOGISTIC: logistic,
  MLP: mlpBaseline,
  GCN: gcn,
  GAT: gat,
  RGCN: rgcn,
  MULTI_VIEW: multiView,
  CNN: cnn,
  GRU: gru,
  LSTM: lstm,
  CNN_LSTM: cnnLstm,
};

/** The network that reads the most of what a dataset has. `because` completes a sentence. */
export function defaultArchitecture(
  { events, submissions, ties }: Counts,
  target: Target | null,
): { name: string; because: string } {
  if (target === 'ATTRIBUTE')
    return { name: 'RA_HGN', because: "an attribute is inferred from all of a learner's courses" };
  if (events + submissions > 0) {
    const dated = events > 0 ? 'activity' : 'coursework';
    return {
      name: 'EARLY_WARNING',
      because: `the data has dated ${dated}, and one such model scores any day`,
    };
  }
  return ties > 0
    ? { name: 'SOCIAL_GCN', because: 'the data is a table with ties between learners' }
    : { name: 'A_MTGCN', because: 'the data is a table, with no dated activity and no ties' };
}

export function architectureNamed(name: string): Architecture {
  if (Object.hasOwn(ARCHITECTURES, name)) return ARCHITECTURES[name];
  const known = listOf(Object.keys(ARCHITECTURES).map(commandLineName), Infinity);
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no architecture "${commandLineName(name)}". Use one of: ${known}.`,
  );
}
