// Neo4j's property values as JSON, with nothing lost. A property is never a map, so an object is free to name a type:
// a plain number is a float, `{"int": 3}` an integer, `{"float": "NaN"}` a float that JSON lacks, `{"bytes": "…"}` base64,
// and `{"Date": […]}` or the like the fields of a temporal or spatial value.
import { types } from 'neo4j-driver';

export type Encoded = string | number | boolean | null | Encoded[] | { [type: string]: Encoded };
export type EncodedProperties = Record<string, Encoded>;

const DATE = ['year', 'month', 'day'];
const TIME = ['hour', 'minute', 'second', 'nanosecond'];

/** In the order that the driver's constructors take them. */
const FIELDS = {
  Date: DATE,
  DateTime: [...DATE, ...TIME, 'timeZoneOffsetSeconds', 'timeZoneId'],
  LocalDateTime: [...DATE, ...TIME],
  LocalTime: TIME,
  Time: [...TIME, 'timeZoneOffsetSeconds'],
  Duration: ['months', 'days', 'seconds', 'nanoseconds'],
  Point: ['srid', 'x', 'y', 'z'],
};
const TYPES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

/** Integers must have been read as `bigint`. */
export function encodeProperties(properties: Record<string, unknown>): EncodedProperties {
  return Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, encode(value)]));
}

export function decodeProperties(properties: EncodedProperties): Record<string, unknown> {
  return Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, decode(value)]));
}

function encode(value: unknown): Encoded {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint')
    return { int: Number.isSafeInteger(Number(value)) ? Number(value) : String(value) };
  if (Object.is(value, -0)) return { float: '-0' };
  if (typeof value === 'number') return Number.isFinite(value) ? value : { float: String(value) };
  if (value == null) return null;
  if (Array.isArray(value)) return value.map(encode);
  if (value instanceof Int8Array)
    return { bytes: Buffer.from(value.buffer, value.byteOffset, value.length).toString('base64') };
  const type = TYPES.find((name) => value instanceof types[name]);
  if (!type) throw new Error(`A backup cannot hold a value of the type ${value.constructor.name}.`);
  return { [type]: FIELDS[type].map((field) => encode((value as Record<string, unknown>)[field])) };
}

function decode(value: Encoded): unknown {
  if (value === null) return undefined;
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(decode);
  if ('int' in value) return BigInt(value.int as number | string);
  if ('float' in value) return Number(value.float);
  if ('bytes' in value) return new Int8Array(Buffer.from(value.bytes as string, 'base64'));
  const type = TYPES.find((name) => name in value);
  if (!type) throw new Error(`A backup holds a value of the unknown type ${Object.keys(value).join()}.`);
  return Reflect.construct(types[type], decode(value[type]) as unknown[]);
}
