import { z } from 'zod';

export const MAX_NODES = 32;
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

/** Hex or base64url. JSON escapes none of it, so its length bounds its bytes. */
const wordSchema = z.string().regex(/^[\w-]*$/);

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

/** Names a log's first `count` entries by the last one's epoch. An epoch has one token, so logs that share it agree so far. */
export const logPositionSchema = z.object({
  count: countSchema,
  epoch: epochSchema,
  /** On a guarded ring, a hash of those entries: there, nobody is trusted to have kept to one token. */
  digest: wordSchema.max(40).optional(),
});
export type LogPosition = z.infer<typeof logPositionSchema>;

export function comparePositions(a: LogPosition, b: LogPosition): number {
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

export const signatureSchema = wordSchema.max(88);

/** A member's word that it takes no older ring's token, with how far its log goes and whether it has a vote. */
export const promiseSchema = z.object({ log: logPositionSchema, vote: z.boolean(), sig: signatureSchema.optional() });
export type Promised = z.infer<typeof promiseSchema>;

const stamp = { epoch: epochSchema, from: nodeIdSchema, seq: countSchema, sig: signatureSchema.optional() };

export const entrySchema = z.discriminatedUnion('kind', [
  z.object({ ...stamp, kind: z.literal('data'), body: payloadSchema }),
  /** Opens an epoch; the body lists the members. On a guarded ring it quotes their promises, in the same order. */
  z.object({
    ...stamp,
    kind: z.literal('ring'),
    body: nodeListSchema,
    promises: z.array(promiseSchema).max(MAX_NODES).optional(),
  }),
  /** Takes one node off the voters for good. */
  z.object({ ...stamp, kind: z.literal('remove'), body: nodeIdSchema }),
]);
export type Entry = z.infer<typeof entrySchema>;

export type Content =
  | { kind: 'data'; body: unknown }
  | { kind: 'ring'; body: NodeId[]; promises?: Promised[] }
  | { kind: 'remove'; body: NodeId };
