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

/** The network that was made for the target, or else the one that reads the most of what a dataset has. */
export function defaultArchitecture({ events, ties }: Counts, target: Target | null): string {
  if (target === 'ATTRIBUTE') return 'RA_HGN';
  if (events > 0 && (target === 'INACTIVITY' || target === 'DROPOUT')) return 'LIE_DROPOUT';
  return events > 0 ? 'APP_TGN' : ties > 0 ? 'SOCIAL_GCN' : 'A_MTGCN';
}

export function architectureNamed(name: string): Architecture {
  if (Object.hasOwn(ARCHITECTURES, name)) return ARCHITECTURES[name];
  const known = listOf(Object.keys(ARCHITECTURES).map(commandLineName));
  throw new UserError(
    'BAD_USER_INPUT',
    `There is no architecture "${commandLineName(name)}". Use one of: ${known}.`,
  );
}
