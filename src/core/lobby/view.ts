/** What a person sees of the table, and what they may ask of it. Plain JSON, for any screen. */

import { z } from 'zod';
import type { Texts } from '../language.js';
import type { Standing } from './score.js';

export type RuleValue = string | number | boolean | null;

export interface Chair {
  name: string;
  kind: 'person' | 'phone' | 'script' | 'bot';
  /** `missing`: a config's seat that has not come. `older`: it has, with a release that has no lobby. */
  state: 'ready' | 'thinking' | 'playing' | 'asleep' | 'away' | 'left' | 'missing' | 'older';
  /** Its place in the next game, from 1. None if it would watch. */
  seat?: number | undefined;
  team?: 1 | 2 | undefined;
  /** A bot that is there only because the game needs more seats. */
  filler?: boolean;
}

export interface RuleView {
  key: string;
  /** In English, its key. */
  name: Texts;
  value: RuleValue;
  /** The game's default. */
  usual: RuleValue;
  /** Every value that it may have. */
  choices: RuleValue[];
  about: Texts;
  /** For the choices that are English words. */
  valuesInPortuguese?: Readonly<Record<string, string>> | undefined;
}

export interface LobbyView {
  you: string;
  host: string | undefined;
  /** Who opened the table, if that is not the host any more. */
  formerHost: string | undefined;
  /** `starting`: a game was called, and its ring is forming. */
  phase: 'gathering' | 'starting' | 'playing';
  game: string;
  games: { name: string; seatCounts: readonly number[] }[];
  rules: RuleView[];
  chairs: Chair[];
  /** Whom the next game waits for, and how many people more. */
  awaited: string[];
  lacking: number;
  /** Configured seats that the host may ask to do without. */
  absent: string[];
  motion: { names: string[]; seats: 'bot' | 'out'; undecided: string[] } | undefined;
  /** Links that do not work, each end by the name of a person there. `port` is that of the receiving end. */
  faults: { from: string; to: string; kind: 'cut' | 'narrow'; port: string | undefined }[];
  score: Standing[];
  /** Oldest first. */
  results: { number: number; game: string; winners: string[] }[];
  chat: { id: string; name: string; text: string }[];
}

const name = z.string().max(100);

/** Only shapes: the lobby judges the rest. */
export const wishSchema = z.discriminatedUnion('type', [
  /** Yes to the next game. It starts once everyone has said so. */
  z.strictObject({ type: z.literal('ready'), on: z.boolean() }),
  z.strictObject({ type: z.literal('say'), text: z.string() }),
  z.strictObject({ type: z.literal('agree'), on: z.boolean() }),
  z.strictObject({ type: z.literal('leave') }),
  // The rest are the host's.
  /** Now, with those who are ready. */
  z.strictObject({ type: z.literal('start') }),
  z.strictObject({ type: z.literal('game'), game: name }),
  z.strictObject({ type: z.literal('rule'), key: name, value: z.union([name, z.number(), z.boolean(), z.null()]) }),
  /** To this place in the list, from 0. */
  z.strictObject({ type: z.literal('move'), name, to: z.int() }),
  z.strictObject({ type: z.literal('bot'), add: z.boolean() }),
  /** Asks the others to start without the configured seats that have not come. */
  z.strictObject({ type: z.literal('without'), seats: z.enum(['bot', 'out']) }),
]);
export type Wish = z.infer<typeof wishSchema>;

export type Refusal =
  | 'full'
  | 'name_taken'
  | 'bad_name'
  | 'not_host'
  | 'no_such_game'
  | 'no_such_rule'
  | 'no_such_person'
  | 'no_free_seat'
  | 'no_bot'
  | 'nobody_absent'
  | 'no_majority'
  | 'older_release'
  | 'seats_absent'
  | 'game_is_on'
  | 'bad_text';
