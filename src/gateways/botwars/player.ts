import { botPlayer } from '../../bots/seat/index.js';
import type { PeerEvent, Report, SeatControls } from '../../core/peer/events.js';
import type { MakePlayer, Player } from '../../core/peer/player.js';
import type { Random } from '../../core/random.js';
import type { Act } from '../../core/table/game.js';
import {
  type ArgentinoEvent,
  type ArgentinoMove,
  type ArgentinoView,
  isArgentinoMove,
  isArgentinoView,
} from '../../games/argentino/rules/index.js';
import { findBot } from '../../games/catalog.js';
import type { BotLink } from './link.js';
import {
  cartaOf,
  iniciarMano,
  type Jugada,
  NO_JUGADA,
  pedirJugada,
  readAnswer,
  resultadoEnvido,
  resultadoMano,
} from './messages.js';

/** So that a dead bot does not cost its time-out in each of thirty hands. */
const FAULTS_IN_A_ROW = 3;
/** Said at the table, but unknown to the protocol. */
const UNSPOKEN = ['flor', 'sin flor', 'contraflor', 'contraflor al resto', 'son buenas'];

export interface BotFault {
  /** Follows the bot's name in a sentence. */
  reason: string;
  loses: 'hand' | 'game';
}

export interface BotwarsOptions {
  /** It outlives the game: whoever made it hangs up in the end. */
  link: BotLink;
  paceMs: number;
  random: Random;
  onFault(fault: BotFault): void;
}

export function botwarsPlayer(options: BotwarsOptions): MakePlayer {
  return (controls) => new BotwarsSeat(controls, options);
}

class BotwarsSeat implements Player {
  /** Keeps track of turns and of the pace. */
  readonly #turns: Player;
  /** `givenUp`: a bot counts its own cards, so none can be played for it. */
  #hand: { last: Jugada; givenUp: boolean } | undefined;
  #faultsInARow = 0;
  #over = false;
  /** Whose forfeit ended the game. */
  #forfeited: 'own' | 'rival' | undefined;

  constructor(
    private readonly controls: SeatControls,
    private readonly options: BotwarsOptions,
  ) {
    this.#turns = botPlayer({
      ...options,
      decide: (view, moves) => {
        if (!isArgentinoView(view)) throw new Error(`a TrucoBotWars bot cannot play ${view.game}`);
        return this.#decide(view, moves.filter(isArgentinoMove));
      },
      onFault: (reason) => this.#forfeit(`could not be given its turn: ${reason}`),
    })(controls);
  }

  hear(report: Report): void {
    const view = report.view();
    if (isArgentinoView(view)) this.#tell(report.event, view);
    this.#turns.hear(report);
  }

  async close(): Promise<void> {
    this.#over = true;
    await this.#turns.close();
    // A bot that is stuck on this connection may do better on a new one.
    if (this.#forfeited === 'own') this.options.link.hangUp();
    // If both bots are down, the first to be asked forfeits, and nothing would have found out the other.
    const reason = this.#forfeited === 'rival' ? await this.options.link.whyDown() : undefined;
    if (reason) this.options.onFault({ reason, loses: 'game' });
  }

  #tell(event: PeerEvent | ArgentinoEvent, view: ArgentinoView): void {
    const { link } = this.options;
    if (event.event === 'start') this.#hand = undefined;
    if (!this.#hand && (event.event === 'hand' || event.event === 'turn')) {
      this.#hand = { last: NO_JUGADA, givenUp: false };
      link.dial();
      link.send(iniciarMano(view));
    }
    if (event.event === 'eliminated') this.#forfeited = event.seat === view.seat ? 'own' : 'rival';
    if (event.event === 'game_over') {
      this.#over = true;
      link.send({ mensaje: 'resultadoPartida', ganada: event.winners.includes(view.seat) });
    }
    const hand = this.#hand;
    if (!hand) return;
    if (event.event === 'play' && event.card) hand.last = { mensaje: 'carta', carta: cartaOf(event.card) };
    if (event.event === 'call' && !UNSPOKEN.includes(event.call)) {
      // A flor is settled before any other move, so its `quiero` is the only one that follows nothing.
      const aboutFlor = hand.last === NO_JUGADA && event.call.endsWith('quiero');
      if (!aboutFlor) hand.last = { mensaje: event.call, carta: null };
    }
    if (event.event === 'bet_won' && event.bet === 'envido' && event.accepted) {
      link.send(resultadoEnvido(view, event.winners));
    }
    if (event.event === 'update_hp') {
      link.send(resultadoMano(view, hand.last));
      this.#hand = undefined;
    }
  }

  #decide(view: ArgentinoView, moves: readonly ArgentinoMove[]): Act | Promise<Act> {
    // The protocol has no words for counts or for a flor.
    const unspoken =
      view.asks === 'tantos' || view.asks === 'flor' || (view.asks === 'bet' && view.bet?.kind === 'flor');
    if (unspoken) return findBot('heuristic')(view, moves, this.options.random);
    return this.#hand?.givenUp ? giveUp(view) : this.#ask(view, moves);
  }

  async #ask(view: ArgentinoView, moves: readonly ArgentinoMove[]): Promise<Act> {
    const hand = this.#hand;
    const wanted = (): boolean => !this.#over && hand === this.#hand;
    const reply = await this.options.link.ask(pedirJugada(view, moves, hand?.last ?? NO_JUGADA), wanted);
    if (!hand || !wanted()) return giveUp(view);
    const answer = 'frame' in reply ? readAnswer(reply.frame, view, moves) : reply;
    if ('move' in answer) {
      this.#faultsInARow = 0;
      return answer.move;
    }
    hand.givenUp = true;
    if ('down' in answer) this.#forfeit(answer.fault);
    else if (++this.#faultsInARow === FAULTS_IN_A_ROW) this.#forfeit(`${answer.fault}, its third fault in a row`);
    else this.options.onFault({ reason: answer.fault, loses: 'hand' });
    return giveUp(view);
  }

  #forfeit(reason: string): void {
    this.options.onFault({ reason, loses: 'game' });
    this.controls.quit();
  }
}

/** A call must be refused before the cards can be thrown in. */
function giveUp({ asks }: ArgentinoView): ArgentinoMove {
  return { type: 'call', call: asks === 'card' ? 'irse al mazo' : 'no quiero' };
}
