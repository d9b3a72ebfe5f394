import { z } from 'zod';
import type { Game } from '../../core/table/game.js';
import { shapeOf } from './read.js';
import type { Shape } from './scalars.js';

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 8;
export const MAX_PORT = 65535;

const playerSchema = z.strictObject({
  id: z.int().min(0).max(65534).optional().describe("The seat's number. Default: its position, from 0."),
  name: z.string().max(24).optional().describe('Shown to the other players. Default: "Player" and the id.'),
  addr: z.string().max(300).describe('A host name, or an IPv4 or IPv6 address. It may end in :PORT.'),
  port: z.int().min(1).max(MAX_PORT).optional().describe('The UDP port. Required unless "addr" has it.'),
  dealer: z
    .union([z.boolean(), z.literal([0, 1])])
    .optional()
    .describe('Marks the one player who deals first. Default: the first in the list.'),
});

const milliseconds = (least: number): z.ZodOptional<z.ZodNumber> => z.number().min(least).max(600_000).optional();

export function gameSchema(games: readonly Game[]): z.ZodType<string> {
  const names = games.map(({ name }) => name);
  return z
    .enum(names)
    .default(names[0] ?? '')
    .describe('The game to play.');
}

const tableSchema = z.strictObject({
  // The game's own schema reads what is inside.
  rules: z.record(z.string(), z.unknown()).optional().describe("The game's house rules."),
  dealing: z
    .enum(['dealer', 'fair'])
    .default('fair')
    .describe('"fair" trusts no single player; "dealer" trusts the dealer and gives shorter traces.'),
  players: z.array(playerSchema).min(MIN_PLAYERS).max(MAX_PLAYERS).describe("The seats, in the ring's order."),
  secret: z
    .string()
    .min(1)
    .max(1024)
    .optional()
    .meta({ description: 'The table password, which encrypts every datagram.', writeOnly: true }),
  grace: z.number().positive().max(86_400).default(60).describe('Seconds for which an absent seat is kept.'),
  timings: z
    .strictObject({
      resendMs: milliseconds(1).describe('Between resends of an unacknowledged token.'),
      heartbeatMs: milliseconds(1).describe('How long the token rests after a move.'),
      silenceMs: milliseconds(20).describe('Without an answer from the successor before the ring counts as broken.'),
    })
    .default({})
    .describe("The ring's timers, in milliseconds."),
});

export function fileSchema(games: readonly Game[]): z.ZodType<z.infer<typeof tableSchema> & { game: string }> {
  const $schema = z.string().optional().describe('Where an editor finds this schema.');
  return z.strictObject({ $schema, game: gameSchema(games), ...tableSchema.shape });
}

export type PlayerEntry = z.infer<typeof playerSchema>;

/** The content of config.schema.json: the file's schema, with each game's rules. */
export function jsonSchema(games: readonly Game[]): Shape {
  const perGame = games.map((game) => {
    const { $schema: _draft, ...rules } = shapeOf(game.rules);
    return {
      if: { properties: { game: { const: game.name } }, required: game === games[0] ? [] : ['game'] },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
      then: { properties: { rules } },
    };
  });
  return { title: 'anel config', ...shapeOf(fileSchema(games)), allOf: perGame };
}
