import { UserError } from '../../domain/errors.ts';
import { EVERYONE } from '../../domain/everyone.ts';
import { matrixOf } from '../../domain/matrix.ts';
import type { Canvas, Feature, NodeNumber, ViewNode } from '../../models/views/viewer.ts';
import type { Subject } from './subject.ts';
import type { Block, Cell } from './table.ts';

export type NumberedNode = ViewNode & { number: number };

/** Numbers a view's nodes, leaves out what the caller may not see, and keeps what one of its tables needs. */
export class ViewCanvas implements Canvas {
  readonly featureNames: string[];
  private readonly shownColumns: number[];
  private readonly shared = new Map<string, NodeNumber>();
  private nodeCount = 0;
  private readonly nodes: NumberedNode[] = [];
  private readonly rows: Cell[][] = [];
  private readonly features: Float32Array[] = [];

  constructor(
    private readonly subject: Subject,
    features: Feature[],
  ) {
    this.shownColumns = [...features.keys()].filter((column) => this.showsAttribute(features[column]));
    this.featureNames = this.shownColumns.map((column) => features[column].name);
  }

  node(node: ViewNode, features?: ArrayLike<number>, first = 0): NodeNumber {
    if (!this.shows(node)) return null;
    if (node.isStored) this.requireBeforeCutoff(node);
    const number = this.nodeCount++;
    const { kind } = this.subject.request;
    if (kind === 'nodes') this.nodes.push({ ...node, number });
    if (kind === 'features' && features) {
      const row = new Float32Array(this.shownColumns.length);
      this.shownColumns.forEach((column, at) => {
        row[at] = column >= first && column - first < features.length ? features[column - first] : NaN;
      });
      this.rows.push([number]);
      this.features.push(row);
    }
    return number;
  }

  sharedNode(node: ViewNode): NodeNumber {
    const id = JSON.stringify([node.type, node.course, node.key]);
    if (!this.shared.has(id)) this.shared.set(id, this.node(node));
    return this.shared.get(id) ?? null;
  }

  edge(source: NodeNumber, target: NodeNumber, relation: string, weight = 1): void {
    if (source !== null && target !== null && this.subject.request.kind === 'edges')
      this.rows.push([source, target, relation, weight]);
  }

  /** Those drawn since the last call. */
  takeNodes(): NumberedNode[] {
    return this.nodes.splice(0);
  }

  /** The features, or the edges, drawn since the last call. */
  takeBlock(): Block {
    return {
      rows: this.rows.splice(0),
      numbers: matrixOf(this.features.splice(0), this.shownColumns.length),
    };
  }

  private shows(node: ViewNode): boolean {
    const { course, learner } = node;
    const { showsCourse, showsLearner } = this.subject;
    return (
      (course === undefined || course === EVERYONE || showsCourse(course)) &&
      (learner === undefined || showsLearner(learner)) &&
      this.showsAttribute(node)
    );
  }

  private showsAttribute({ attribute }: { attribute?: string }): boolean {
    return attribute === undefined || this.subject.showsAttribute(attribute);
  }

  /** They are part of the model, and no observation has cut them. */
  private requireBeforeCutoff({ day = -Infinity }: ViewNode): void {
    const { request, model } = this.subject;
    if (!request.days || day <= request.days[0]) return;
    const remedy =
      model.stageCount === null ? `Train it with --day ${request.days[0]}` : 'Give a stage instead';
    throw new UserError(
      'UNSUITABLE_DATA',
      `${model.id} links learners to training learners whom it keeps as of a later day, so its view would reach past day ${request.days[0]}. ${remedy}.`,
    );
  }
}
