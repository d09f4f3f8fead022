import type * as tf from '@tensorflow/tfjs';

export interface InputShape<Type extends 'float32' | 'int32' = 'float32' | 'int32'> {
  type: Type;
  shape: number[];
}

/** What a step is fed, by name. Shapes are fixed, so batches are padded to them and masked. */
export type InputShapes = Record<string, InputShape>;

export type Feed<Shapes extends InputShapes = InputShapes> = {
  [Name in keyof Shapes]: { float32: Float32Array; int32: Int32Array }[Shapes[Name]['type']];
};

export type Inputs<Shapes extends InputShapes = InputShapes> = Record<keyof Shapes, tf.Tensor>;

export function floats(...shape: number[]): InputShape<'float32'> {
  return { type: 'float32', shape };
}

export function indices(...shape: number[]): InputShape<'int32'> {
  return { type: 'int32', shape };
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/** A feed of zeros. */
export function emptyFeed<Shapes extends InputShapes>(shapes: Shapes): Feed<Shapes> {
  const entries = Object.entries(shapes).map(([name, { type, shape }]) => [
    name,
    type === 'int32' ? new Int32Array(sizeOf(shape)) : new Float32Array(sizeOf(shape)),
  ]);
  return Object.fromEntries(entries) as Feed<Shapes>;
}
