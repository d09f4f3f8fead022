// GNNExplainer (Ying et al., 2019): with the model frozen, fit the smallest masks on ties and features that keep the
// predicted class. It shows what the model leans on, which is no proof of a cause.
import * as tf from '@tensorflow/tfjs';
import type { Explanation } from '../domain/explanation.ts';
import { groupBy } from '../domain/group-by.ts';
import type { TensorValues } from '../domain/model.ts';
import { likeliest } from '../domain/scoring.ts';
import type { Observation } from '../features/observation.ts';
import type { Maskable, Network } from '../models/architecture.ts';
import { Random } from '../numeric/random.ts';
import { mean } from '../numeric/statistics.ts';
import { floats } from '../tensor/inputs.ts';
import type { Processor } from '../tensor/processor.ts';
import { Scope, zeros } from '../tensor/scope.ts';
import { Session } from '../tensor/session.ts';
import { TrainingStep } from '../tensor/training-step.ts';
import { calibrated } from './inference.ts';

const STEPS = 100;
const LEARNING_RATE = 0.01;
/** With Adam's usual epsilon, every mask that helps at all would rise at the same pace, and their order would be chance. */
const EPSILON = 0.05;
const TIE_COST = 0.005;
const RANDOM_TRIALS = 20;

interface Explained {
  network: Network;
  weights: TensorValues;
  classes: string[];
  decisionWeights?: number[];
}

/** Null for a network that cannot be masked. */
export async function explain(
  { network, weights, classes, decisionWeights }: Explained,
  observation: Observation,
  counts: { peers: number; features: number },
  processor: Processor,
): Promise<Explanation | null> {
  const subject = await Session.with(processor, network.scope, weights, async (session) =>
    network.explanationOf?.(observation, session),
  );
  if (!subject) return null;
  const logitsOf: Maskable['logits'] = (ties, features) =>
    network.scope.frozen(weights, () => calibrated(subject.logits(ties, features), network));
  const shapes = { ties: floats(subject.tieCount), features: floats(subject.features.length) };
  const scope = new Scope();
  const [tieLogits, featureLogits] = Object.entries(shapes).map(([name, { shape }]) =>
    scope.weight(name, shape, zeros),
  );
  const random = new Random(observation.learner);

  return Session.with(processor, scope, scope.initialValues(random), async (session) => {
    const predict = session.compile(shapes, ({ ties, features }) => ({
      probabilities: logitsOf(ties, features).softmax(),
    }));
    const without = async (peers: Maskable['peers'], features: number[]) => {
      const feed = {
        ties: new Float32Array(subject.tieCount).fill(1),
        features: new Float32Array(subject.features.length).fill(1),
      };
      for (const { tie } of peers) feed.ties[tie] = 0;
      for (const feature of features) feed.features[feature] = 0;
      return (await predict(feed)).probabilities;
    };
    const whole = await without([], []);
    const label = likeliest(whole, decisionWeights);

    const losses = () => {
      const [ties, features] = [tieLogits().sigmoid(), featureLogits().sigmoid()];
      return {
        doubt: tf.logSoftmax(logitsOf(ties, features)).slice([0, label], [1, 1]).sum().neg(),
        size: ties.sum().mul(TIE_COST).add(features.mean()),
        entropy: entropyOf(tf.concat([tieLogits(), featureLogits()])).mean(),
      };
    };
    const step = await TrainingStep.compile(session, {}, losses, {
      weightDecay: 0,
      epsilon: EPSILON,
      seed: 0,
    });
    for (let taken = 0; taken < STEPS; taken++) await step.run([{}], LEARNING_RATE);
    const masks = (await session.readValues()).values.map((logit) => 1 / (1 + Math.exp(-logit)));

    const allFeatures = subject.features.map((feature, index) => ({
      ...feature,
      index,
      influence: masks[subject.tieCount + index],
    }));
    // A peer who is stored at several days is named once.
    const allPeers = subject.peers.map((peer) => ({ ...peer, influence: masks[peer.tie] }));
    const byPeer = groupBy(allPeers, ({ course, learner }) => `${course}\0${learner}`);
    const peers = strongest(
      [...byPeer.values()].flatMap((ties) => strongest(ties, 1)),
      counts.peers,
    );
    const features = strongest(allFeatures, counts.features);
    const fidelityOf = async (ties: Maskable['peers'], inputs: { index: number }[]) =>
      whole[label] -
      (
        await without(
          ties,
          inputs.map(({ index }) => index),
        )
      )[label];

    const byChance: number[] = [];
    for (let trial = 0; trial < RANDOM_TRIALS; trial++) {
      byChance.push(
        await fidelityOf(
          random.shuffled(subject.peers).slice(0, peers.length),
          random.shuffled(allFeatures).slice(0, features.length),
        ),
      );
    }
    return {
      label: classes[label],
      probability: whole[label],
      peers,
      features,
      fidelity: await fidelityOf(peers, features),
      randomFidelity: mean(byChance),
    };
  });
}

/** Of a coin whose bias is the sigmoid of `logits`. */
function entropyOf(logits: tf.Tensor): tf.Tensor {
  return logits.softplus().sub(logits.mul(logits.sigmoid()));
}

function strongest<Item extends { influence: number }>(items: Item[], count: number): Item[] {
  return items.toSorted((a, b) => b.influence - a.influence).slice(0, count);
}
