import { z } from 'zod';

export const MAX_NODES = 8;
/** The most that one entry's body may take, as JSON. */
export const MAX_BODY_BYTES = 8000;
const MAX_DEPTH = 16;

export const nodeIdSchema = z.int().min(0).max(0xfffe);
export type NodeId = z.infer<typeof nodeIdSchema>;
export const nodeListSchema = z
  .array(nodeIdSchema)
  .max(MAX_NODES)
  .refine((nodes) => new Set(nodes).size === nodes.length);

/** Half the header's range, so that adding one never overflows it. */
export const MAX_COUNT = 2 ** 31 - 1;
export const countSchema = z.int().min(0).max(MAX_COUNT);

/** A ring's number: (counter, proposer). */
export const epochSchema = z.tuple([countSchema, nodeIdSchema]);
export type Epoch = z.infer<typeof epochSchema>;
export const NO_EPOCH: Epoch = [0, 0];

export function compareEpochs(a: Epoch, b: Epoch): number {
  return a[0] - b[0] || a[1] - b[1];
}

export function formatEpoch(epoch: Epoch): string {
  return epoch.join('.');
}

/** Names a log's first `count` entries. An epoch has one token, so two logs with one mark agree up to it. */
export const markSchema = z.object({ count: countSchema, epoch: epochSchema });
export type Mark = z.infer<typeof markSchema>;

export function compareMarks(a: Mark, b: Mark): number {
  return compareEpochs(a.epoch, b.epoch) || a.count - b.count;
}

/** Shallow JSON that survives being written again, so every node reads what its sender signed. */
export const payloadSchema = z
  .unknown()
  .refine((value) => isPlainJson(value, MAX_DEPTH) && Buffer.byteLength(JSON.stringify(value)) <= MAX_BODY_BYTES);

function isPlainJson(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  return value === null || (depth > 0 && Object.values(value).every((item) => isPlainJson(item, depth - 1)));
}

export const signatureSchema = z.string().max(88);
const stamp = { epoch: epochSchema, from: nodeIdSchema, seq: countSchema, sig: signatureSchema.optional() };

export const entrySchema = z.discriminatedUnion('kind', [
  z.object({ ...stamp, kind: z.literal('data'), body: payloadSchema }),
  /** Opens an epoch; the body lists the members. */
  z.object({ ...stamp, kind: z.literal('ring'), body: nodeListSchema }),
  /** Takes one node off the voters for good. */
  z.object({ ...stamp, kind: z.literal('remove'), body: nodeIdSchema }),
]);
export type Entry = z.infer<typeof entrySchema>;

export type Content =
  { kind: 'data'; body: unknown } | { kind: 'ring'; body: NodeId[] } | { kind: 'remove'; body: NodeId };
