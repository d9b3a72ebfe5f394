/**
 * Every sentence that a player reads, in English and Brazilian Portuguese. Nothing here needs Node, so a browser can
 * use it too. This is the registry: a new family of games adds a file, and a case to each switch.
 */

import type { Card } from '../../games/game.js';
import type { View } from '../../games/index.js';
import type { PeerEvent } from '../../peer/events.js';
import { argentinoWords, narrateArgentino } from './argentino.js';
import { cardText } from './cards.js';
import { fodinhaWords, narrateFodinha } from './fodinha.js';
import type { CardWords, GameWords } from './game-words.js';
import { LABELS } from './labels.js';
import { narratePandemic, pandemicWords } from './pandemic.js';
import { narrateRing } from './ring.js';
import { narrateTeams } from './teams.js';
import { narrateTruco, trucoWords } from './truco.js';
import { inert, type Voice } from './voice.js';

export type CardView = Extract<View, { hand: unknown }>;

export function cardWords(view: CardView, voice: Voice): CardWords {
  switch (view.kind) {
    case 'fodinha':
      return fodinhaWords(view, voice);
    case 'truco':
      return trucoWords(view, voice);
    case 'argentino':
      return argentinoWords(view, voice);
  }
}

export function gameWords(view: View, voice: Voice): GameWords {
  return view.kind === 'pandemic' ? pandemicWords(view, voice) : cardWords(view, voice);
}

/** One line for an event, given the view just after it; undefined if it is not worth one. */
export function narrate(event: PeerEvent, view: View | undefined, voice: Voice): string | undefined {
  const sentence = route(event, view, voice);
  return sentence && inert(sentence);
}

function route(event: PeerEvent, view: View | undefined, voice: Voice): string | undefined {
  switch (event.event) {
    case 'hand':
    case 'vira':
    case 'play':
    case 'round_won':
      return view && 'hand' in view ? narrateCards(event, view, voice) : undefined;
    case 'end_play':
    case 'update_hp':
    case 'stand_in':
      if ('won' in event || 'lives' in event) return narrateFodinha(event, voice);
      return narrateTeams(event, view?.seats ?? [], voice);
    case 'bid':
    case 'end_bid':
    case 'hand_void':
      return narrateFodinha(event, voice);
    case 'raise':
    case 'accept':
    case 'run':
    case 'give_up':
    case 'special_hand':
    case 'showdown':
    case 'game_won':
      return view?.kind === 'truco' ? narrateTruco(event, view, voice) : undefined;
    case 'call':
    case 'tantos':
    case 'bet_won':
    case 'proof':
      return narrateArgentino(event, voice);
    case 'board_set':
    case 'piece_moved':
    case 'turn_passed':
    case 'chest_opened':
    case 'tea_hidden':
    case 'tea_taken':
    case 'quarantined':
    case 'mask_lost':
    case 'infected':
    case 'outcome':
      return narratePandemic(event, voice);
    default:
      return narrateRing(event, voice);
  }
}

type CardEvent = Extract<PeerEvent, { event: 'hand' | 'vira' | 'play' | 'round_won' }>;

function narrateCards(event: CardEvent, view: CardView, voice: Voice): string {
  const { t, name, list } = voice;
  const words = cardWords(view, voice);
  const text = (card: Card): string => cardText(words.face(card), voice);
  switch (event.event) {
    case 'hand':
      return `${t(LABELS.yourCards)}: ${list(words.hand(view.seat).map(({ face }) => cardText(face, voice)))}.`;
    case 'vira':
      return `Vira: ${text(event.card)}. Manilha: ${words.face(event.manilhas[0] ?? event.card).rank}.`;
    case 'play': {
      const card = event.card === null ? t({ en: 'a card face down', pt: 'uma carta coberta' }) : text(event.card);
      return t({ en: `${name(event.seat)} played ${card}.`, pt: `${name(event.seat)} jogou ${card}.` });
    }
    case 'round_won':
      if (event.seat === null) return t({ en: 'Nobody took the trick.', pt: 'Empatou: ninguém levou.' });
      return t({ en: `${name(event.seat)} took the trick.`, pt: `${name(event.seat)} levou a vaza.` });
  }
}

/** What a seat says aloud with this event, in a word or two, to show beside it. */
export function exclaim(event: PeerEvent, { t }: Voice): string | undefined {
  if (event.event === 'raise') return `${event.call.toUpperCase()}!`;
  if (event.event === 'accept') return t({ en: 'Accepted!', pt: 'Cai dentro!' });
  if (event.event === 'run' || event.event === 'give_up') return t({ en: 'I run.', pt: 'Corro.' });
  if (event.event === 'call') return `¡${event.call}!`;
  return event.event === 'tantos' ? `¡${event.tantos}!` : undefined;
}
