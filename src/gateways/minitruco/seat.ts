import type { Report, SeatControls, TurnEvent } from '../../core/peer/events.js';
import type { MakePlayer, Player } from '../../core/peer/player.js';
import type { Act } from '../../core/table/game.js';
import { isTrucoMove, isTrucoView, type TrucoView } from '../../games/truco/rules/index.js';
import { Narrator } from './narrator.js';
import type { Action } from './protocol.js';

/** Where a seat's lines go. */
export interface Ear {
  /** The lines of one event, which may be none. */
  tell(lines: readonly string[], view: TrucoView): void;
  /** Instead of `tell`, for the game's last event. */
  end(lines: readonly string[]): void;
}

/** The player for a client: tells it the game and makes its moves. A bot plays while the client is away. */
export class ClientSeat {
  readonly #narrator = new Narrator();
  #seated: { controls: SeatControls; bot: Player } | undefined;
  #view: TrucoView | undefined;
  #turn: TurnEvent | undefined;
  /** A move sent on being asked, but before the node could take it, as during a relink. */
  #early: Action | undefined;
  #away = false;

  constructor(
    private readonly ear: Ear,
    private readonly makeBot: MakePlayer,
  ) {}

  readonly player: MakePlayer = (controls) => {
    const bot = this.makeBot(controls);
    this.#seated = { controls, bot };
    return { hear: (report) => this.#hear(report), close: () => bot.close() };
  };

  /** An illegal move, or one out of turn, is ignored. */
  act(action: Action): void {
    const [turn, view] = [this.#turn, this.#view];
    if (!view?.waiting.includes(view.seat) || this.#botPlays) return;
    if (!turn) {
      this.#early = action;
      return;
    }
    const move = findMove(action, view, turn.moves);
    if (move) this.#seated?.controls.move(turn.turn, move);
  }

  setAway(away: boolean): void {
    const botPlayed = this.#botPlays;
    this.#away = away;
    if (!this.#turn || botPlayed === this.#botPlays) return;
    const { turn, seat } = this.#turn;
    this.#seated?.bot.hear({ event: away ? this.#turn : { event: 'turn_over', turn, seat }, view: () => this.#view });
  }

  quit(): void {
    this.#seated?.controls.quit();
  }

  get #botPlays(): boolean {
    return this.#away || !this.#narrator.following;
  }

  #hear(report: Report): void {
    const { event } = report;
    const view = report.view();
    if (!isTrucoView(view)) return;
    this.#view = view;
    const lines = this.#narrator.tell(event, view);
    if (event.event === 'game_over' || event.event === 'cheating') this.ear.end(lines);
    else this.ear.tell(lines, view);

    const moved = ['play', 'raise', 'accept', 'run'].includes(event.event) && 'seat' in event;
    if (['start', 'turn_over'].includes(event.event) || (moved && event.seat === view.seat)) this.#turn = undefined;
    if (event.event === 'turn') this.#turn = event;
    if (event.event !== 'turn' || this.#botPlays) this.#seated?.bot.hear(report);

    const early = this.#early;
    this.#early = undefined;
    if (early) this.act(early);
  }
}

function findMove(action: Action, view: TrucoView, moves: readonly Act[]): Act | undefined {
  const legal = moves.filter(isTrucoMove).filter(({ type }) => type === action.type);
  if (action.type === 'raise') return legal[0];
  if (action.type !== 'play') return view.question?.about === action.about ? legal[0] : undefined;
  const slot = view.hand.find(({ card }) => card === action.card)?.slot;
  const plays = legal.filter((move) => move.type === 'play' && move.slot === slot);
  // Where face down is not allowed, the card goes face up.
  return plays.find((move) => 'faceDown' in move === action.faceDown) ?? plays[0];
}
