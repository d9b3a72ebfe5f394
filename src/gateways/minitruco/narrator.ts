import type { PeerEvent, TableSettings } from '../../core/peer/events.js';
import { seededRandom } from '../../core/random.js';
import type { Seat } from '../../core/table/game.js';
import type { HeldCard } from '../../games/shared/rules/cards.js';
import { teamOf } from '../../games/shared/rules/teams.js';
import type { TrucoEvent, TrucoView } from '../../games/truco/rules/index.js';
import { abortLine, cleanName, FRASE_BOUND, replacedLine } from './protocol.js';

const TIE = 3;

const placeOf = ({ seats }: TrucoView, seat: Seat): number => seats.indexOf(seat) + 1;
const teamNumber = ({ seats }: TrucoView, seat: Seat): number => teamOf(seats, seat) + 1;
const flag = (value: boolean): string => (value ? 'T' : 'F');
const faces = (cards: readonly HeldCard[]): string => cards.map(({ card }) => card).join(' ');

/** One seat's events, as the lines that its client expects. */
export class Narrator {
  #gameId = '';
  #names: TableSettings['seats'] = [];
  /** The hand being told. One whose beginning was missed, as after a restart, is not told at all. */
  #hand: { dealt: readonly HeldCard[]; turnTold?: string; question?: 'raise' | 'special_hand' } | undefined;

  get following(): boolean {
    return this.#hand !== undefined;
  }

  tell(event: PeerEvent | TrucoEvent, view: TrucoView): string[] {
    if (event.event === 'start') {
      this.#gameId = event.gameId;
      this.#names = event.settings.seats;
      this.#hand = undefined;
    }
    return [...this.#opening(view), ...this.#ofHand(event, view), ...this.#ofGame(event, view), ...this.#turn(view)];
  }

  #opening(view: TrucoView): string[] {
    const dealt = ['show', 'special', 'play'].includes(view.phase);
    if (this.#hand || !dealt || view.trick.length + view.tricks.length + view.calls.length > 0) return [];
    this.#hand = { dealt: view.hand };
    const opener = placeOf(view, view.playOrder[0] ?? view.seat);
    return [`M ${opener} ${faces(view.hand)}${view.vira ? ` ${view.vira}` : ''}`, ...this.#partnerCards(view)];
  }

  #partnerCards(view: TrucoView): string[] {
    if (!this.#hand || this.#hand.question || view.question?.about !== 'special_hand') return [];
    this.#hand.question = 'special_hand';
    if (view.partner === null || !view.special.includes(view.seat)) return [];
    return [`F ${faces(view.hands[view.partner] ?? [])}`];
  }

  #ofHand(event: PeerEvent | TrucoEvent, view: TrucoView): string[] {
    const hand = this.#hand;
    if (!hand) return [];
    const special = hand.question === 'special_hand';
    switch (event.event) {
      case 'special_hand':
        return this.#partnerCards(view);
      case 'play': {
        const laid = `J ${placeOf(view, event.seat)}`;
        if (event.card !== null) return [`${laid} ${event.card}`];
        const own = hand.dealt.find(({ slot }) => slot === view.trick.at(-1)?.slot);
        return [own ? `${laid} ${own.card} T` : laid];
      }
      case 'round_won': {
        const team = event.seat === null ? TIE : teamNumber(view, event.seat);
        return [`R ${team} ${placeOf(view, view.playOrder[0] ?? view.seat)}`];
      }
      case 'raise':
        hand.question = 'raise';
        return [`T ${placeOf(view, event.seat)} ${event.to} ${this.#frase(view, event)}`];
      case 'accept': {
        const place = placeOf(view, event.seat);
        return [`${special ? `H ${place} T` : `D ${place} ${event.stake}`} ${this.#frase(view, event)}`];
      }
      case 'run': {
        const place = placeOf(view, event.seat);
        return [`${special ? `H ${place} F` : `C ${place}`} ${this.#frase(view, event)}`];
      }
      default:
        return [];
    }
  }

  #ofGame(event: PeerEvent | TrucoEvent, view: TrucoView): string[] {
    switch (event.event) {
      case 'update_hp':
        this.#hand = undefined;
        return [scoreLine(view, event.score)];
      case 'stand_in':
        return [replacedLine(cleanName(this.#names.find(({ id }) => id === event.seat)?.name ?? ''))];
      case 'game_over': {
        const [winner] = event.winners;
        if (winner === undefined) return [abortLine(placeOf(view, view.seat))];
        return [`G ${teamNumber(view, winner)} ${this.#frase(view, event)}`];
      }
      case 'cheating':
        return [abortLine(placeOf(view, event.seat ?? view.seat))];
      default:
        return [];
    }
  }

  /** Once for each card: after an accepted raise the client knows that the raiser plays on. */
  #turn(view: TrucoView): string[] {
    const { phase, turn, trick, tricks } = view;
    const position = `${tricks.length}/${trick.length}`;
    if (!this.#hand || phase !== 'play' || turn === null || this.#hand.turnTold === position) return [];
    this.#hand.turnTold = position;
    const hidden = trick.some(({ seat, card }) => card === null && teamNumber(view, seat) === teamNumber(view, turn));
    return [`V ${placeOf(view, turn)} ${flag(tricks.length > 0 && !hidden)}`];
  }

  /** Drawn from what every node knows, so that all four clients get the same. */
  #frase({ handNumber, calls }: TrucoView, { event }: PeerEvent | TrucoEvent): number {
    return seededRandom(this.#gameId, handNumber, calls.length, event).below(FRASE_BOUND);
  }
}

export function scoreLine({ seats }: TrucoView, score: TrucoView['score']): string {
  return `O ${seats
    .slice(0, 2)
    .map((seat) => score[seat])
    .join(' ')}`;
}
