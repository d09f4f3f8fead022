// The driver sends and returns a byte array as an Int8Array.

export function toStoredBytes(values: Uint8Array | Float32Array): Int8Array {
  return new Int8Array(values.buffer, values.byteOffset, values.byteLength);
}

export function unsignedBytes(stored: Int8Array): Uint8Array {
  return new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
}

/** Little-endian, as on every platform that TensorFlow is built for. */
export function storedFloats(stored: Int8Array): Float32Array {
  return new Float32Array(stored.slice().buffer);
}
