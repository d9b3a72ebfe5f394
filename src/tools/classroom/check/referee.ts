/**
 * One whole game with the program in one seat and ours in all the others. Only one message is on the ring at a time, so
 * the referee walks each round the ring, and judges whatever the program sends against the message that is due.
 */

import { joined, type Texts } from '../../../core/language.js';
import type { Random } from '../../../core/random.js';
import type { Card, Seat } from '../../../core/table/game.js';
import { fodinhaHeuristic } from '../../../games/fodinha/bots/heuristic.js';
import {
  answered,
  type Body,
  isOffer,
  isQuestion,
  type Message,
  nextHop,
  RESEND_MS,
  started,
  writeMessage,
} from '../game/message.js';
import {
  answerFor,
  answersIn,
  type Choices,
  choicesBehind,
  handOf,
  isOver,
  moveFor,
  movesOf,
  next,
  openTable,
  type Table,
  viewOf,
} from '../game/table.js';
import type { GameCheck, Scenario } from './chapters.js';
import { type GameRing, type Heard, written } from './game-ring.js';
import { casesIn, type LuckyCaseName } from './lucky-cases.js';
import { nothingIn } from './verdict.js';
import { whyDue } from './why-due.js';

const t = (en: string, pt: string): Texts => ({ en, pt });
const AS_PLAYER: Readonly<Record<string, GameCheck>> = {
  shuffle: 'cards',
  bid: 'bid',
  play: 'card',
  update_hp: 'baton',
};
const AS_DEALER: Readonly<Record<string, GameCheck>> = {
  shuffle: 'deal',
  end_shuffle: 'deal',
  bid: 'bids',
  end_bid: 'bids',
  end_play: 'score',
  update_hp: 'score',
};
const START_HINT = t(
  "It must listen at its seat's port, which {port} stands for, and send to the next seat's address in {config}.",
  'Ele deve escutar na porta do seu lugar, que é o {port}, e enviar para o endereço do lugar seguinte em {config}.',
);

export class Referee {
  /** The check that a failure now would count against. */
  blamed: GameCheck | 'starts' = 'starts';
  readonly tried = new Set<GameCheck | 'starts'>();
  readonly arisen = new Set<LuckyCaseName>();
  #table: Table;
  #answers: Omit<Choices, 'deal'> = {};
  #playing: readonly Seat[];
  #seq = 0;
  #hands = 0;
  /** Chapter 5: the types of message that have been lost once, and the latest message that the program has passed on. */
  readonly #lost = new Set<string>();
  #relayed: Message | undefined;
  #offerLost = false;

  constructor(
    private readonly ring: GameRing,
    private readonly scenario: Scenario,
    private readonly random: Random,
    private readonly startMs: number,
  ) {
    this.#table = openTable(scenario);
    this.#playing = this.#table.game.seats;
  }

  async play(): Promise<void> {
    const { seat, chapter, skipless, hands = Infinity } = this.scenario;
    while (!isOver(this.#table) && this.#hands <= hands) {
      const { last, holder } = this.#table;
      const leader = last && isOffer(last) && this.#answers.batonTaken ? last.dest : holder;
      // Once it is out and skipped, the rest of the game would never reach it.
      if (leader !== seat && !skipless && !this.#playing.includes(seat) && holder !== seat) return;
      if (leader !== seat) await this.#lead();
      else {
        await this.#judgeDealer();
        // Dealing is the next chapter's: here it is enough that a station which takes the baton does begin.
        if (chapter < 3) return;
      }
    }
  }

  #try(check: GameCheck | 'starts'): void {
    this.tried.add(check);
    this.blamed = check;
  }

  get #lossy(): boolean {
    return this.scenario.chapter === 5;
  }

  #advance(table: Table, body: Body): void {
    if (body.type === 'shuffle') this.#playing = table.game.living;
    if (body.type === 'end_shuffle') this.#hands++;
    this.#table = table;
  }

  /** One of our seats holds the baton. */
  async #lead(): Promise<void> {
    const { seat, chapter, offers = chapter >= 3 } = this.scenario;
    const { table, body } = next(this.#table, { ...this.#answers, deal: (...asked) => this.#deal(...asked) });
    this.#advance(table, body);
    this.#answers = {};
    if (isOffer(body) && body.dest === seat && !offers) return;
    const back = await this.#goRound(started(++this.#seq, table.holder, body), table.holder);
    this.#answers = answersIn(this.#ourAnswer(table.holder, back));
  }

  #deal(size: number, undealt: readonly Card[], seat: Seat): readonly Card[] {
    const stack = (this.#hands === 0 && this.scenario.stack) || {};
    const kept = Object.values(stack).flat();
    return stack[seat] ?? this.random.shuffled(undealt.filter((card) => !kept.includes(card))).slice(0, size);
  }

  #ourAnswer(seat: Seat, message: Message): Message {
    const { declining, silent, unruly, reckless, stack, careless } = this.scenario;
    const table = this.#table;
    if (message.dest !== seat || silent?.includes(seat)) return message;
    if (isOffer(message) && declining?.includes(seat)) return message;
    if (!isQuestion(message)) return answered(message, seat);
    const bidding = message.type === 'bid';
    if (unruly?.includes(seat)) {
      const notHeld = table.cards.find((card) => !handOf(table, seat).includes(card));
      return answered(message, seat, bidding ? { bid: table.game.handSize + 1 } : { card: notHeld });
    }
    if (bidding && reckless?.includes(seat)) return answered(message, seat, { bid: table.game.handSize });
    const moves = movesOf(table, seat);
    const stacked = stack && this.#hands === 1 ? moves[0] : undefined;
    const move =
      careless && !bidding ? this.random.pick(moves) : fodinhaHeuristic(viewOf(table, seat), moves, this.random);
    return answered(message, seat, answerFor(table, stacked ?? move));
  }

  /** Carries a message on from the seat `from`, and returns it as it reaches its owner. */
  async #goRound(sent: Message, from: Seat): Promise<Message> {
    const { seat, seats, skipless } = this.scenario;
    let [message, at] = [sent, from];
    for (;;) {
      const to = skipless ? (at + 1) % seats : nextHop(at, seats, this.#playing, message.owner);
      if (to !== seat) {
        this.ring.bench.record(at, to, writeMessage(message));
        at = to;
      } else if (message.owner !== seat) ({ message, at } = await this.#judgePlayer(at, message));
      else {
        this.#giveBack(at, message);
        return message;
      }
      if (at === message.owner) return message;
      message = this.#ourAnswer(at, message);
    }
  }

  /** Another's message reaches the program, which must relay it or answer it. */
  async #judgePlayer(from: Seat, message: Message): Promise<Heard> {
    const { ring } = this;
    const { seat, chapter } = this.scenario;
    const mine = message.dest === seat;
    const optional = mine && (chapter === 1 || (chapter === 2 && isOffer(message)));
    const asPlayer = chapter === 2 && isOffer(message) ? 'decline' : (AS_PLAYER[message.type] ?? 'relay');
    const asRelay = chapter >= 4 && !this.#playing.includes(seat) ? 'out' : 'relay';
    const isFirst = !this.tried.has('starts');
    ring.expecting(this.#describe(message, optional));
    this.#try(isFirst ? 'starts' : mine && chapter > 1 ? asPlayer : asRelay);
    // What passed in the earlier chapters and fails among losses has been upset by one.
    if (this.#lossy && !isFirst) this.blamed = this.#offerLost ? 'handover' : 'repeat';

    ring.send(from, message);
    const heard = isFirst
      ? await this.#awaitStart(from, message)
      : await (isOffer(message) ? ring.hearOffer(message.seq) : ring.hear(message.seq));
    if (isFirst) this.#try('relay');
    if (heard.message.seq < message.seq) {
      if (this.#lossy) this.blamed = 'stale';
      else this.#try('relay');
      ring.fail(
        written(heard.message),
        this.#lossy
          ? t(
              'A message with a lower seq than the latest is dropped.',
              'Uma mensagem com seq menor que o último é descartada.',
            )
          : t('That message was sent on already.', 'Essa mensagem já tinha sido enviada.'),
      );
    }
    const answers = mine && (!optional || heard.message.confirm || chapter === 1);
    ring.compare(heard.message, answers ? this.#answerLike(message, heard.message) : message);
    this.#judgeRoute(heard);
    if (this.#lossy) await this.#upset(from, message, heard);
    return heard;
  }

  async #awaitStart(from: Seat, message: Message): Promise<Heard> {
    for (const began = performance.now(); performance.now() - began < this.startMs; this.ring.sendCopy(from, message)) {
      const heard = await this.ring.poll(message.seq, RESEND_MS / 2);
      if (heard) return heard;
    }
    return this.ring.fail(nothingIn(this.startMs), START_HINT);
  }

  #describe(message: Message, optional: boolean): Texts {
    const { seat } = this.scenario;
    const unchanged = t('the same message, unchanged', 'a mesma mensagem, sem mudança');
    if (message.dest !== seat) return unchanged;
    const free = message.type === 'bid' ? { bid: '?' } : message.type === 'play' ? { card: '?' } : {};
    const answer = written(answered(message, seat, free)).replace('"?"', '?');
    return joined([answer, this.#legalAnswers(message), ...(optional ? [t(', or ', ', ou '), unchanged] : [])]);
  }

  #legalAnswers({ type }: Body): Texts | '' {
    const [size, cards] = [this.#table.game.handSize, handOf(this.#table, this.scenario.seat).join(' ')];
    if (type === 'bid') return t(`, where ? is from 1 to ${size}`, `, onde ? vai de 1 a ${size}`);
    return type === 'play' ? t(`, where ? is one of ${cards}`, `, onde ? é uma de ${cards}`) : '';
  }

  /** The right answer to `asked`, with the program's own choice in it if that is legal. */
  #answerLike(asked: Message, came: Message): Message {
    const { seat, chapter } = this.scenario;
    // Answers are the next chapter's: here it is enough that the message goes on.
    if (chapter === 1) return { ...asked, origin: came.origin, confirm: came.confirm, play: came.play };
    if (!isQuestion(asked)) return answered(asked, seat);
    const key = asked.type === 'bid' ? 'bid' : 'card';
    const legal = moveFor(this.#table, seat, { [key]: came.play[key] });
    return answered(asked, seat, { [key]: legal ? came.play[key] : undefined });
  }

  #judgeRoute({ message, at }: Heard): void {
    const { seat, seats, chapter } = this.scenario;
    const successor = (seat + 1) % seats;
    const proper = nextHop(seat, seats, this.#playing, message.owner);
    const rule = !this.#playing.includes(proper) ? 'owner' : proper !== successor ? 'skip' : undefined;
    if (chapter >= 4 && rule) this.tried.add(rule);
    if (at === proper || (chapter < 4 && at === successor)) return;
    if (chapter >= 4) this.#try(rule ?? 'skip');
    const where = (to: Seat): Texts => {
      const name = this.ring.bench.lanes[to];
      return t(`${written(message)} at seat ${to} (${name})`, `${written(message)} no lugar ${to} (${name})`);
    };
    const playing = this.#playing.join(', ');
    this.ring.expecting(where(chapter < 4 ? successor : proper));
    this.ring.fail(
      where(at),
      t(
        `The seats dealt into this hand are ${playing}, and the owner is ${message.owner}.`,
        `Os lugares que receberam cartas nesta mão são ${playing}, e o dono é ${message.owner}.`,
      ),
    );
  }

  /** Chapter 5: loses what the program sent, so that the message comes again; then sends an old one, and junk. */
  async #upset(from: Seat, message: Message, first: Heard): Promise<void> {
    const { ring } = this;
    if (this.#offerLost) {
      this.#offerLost = false;
      ring.expecting(
        t(
          'nothing more: a newer message shows that the baton was taken',
          'nada mais: uma mensagem mais nova mostra que o bastão foi aceito',
        ),
      );
      await ring.expectNoResend();
    }
    // A station that has taken the baton has moved on, and the offer is an old message to it.
    if (isOffer(message) && message.dest === this.scenario.seat) return ring.sendCopy(from, message);
    this.#try('repeat');
    ring.bench.lose();
    ring.expecting(written(first.message));
    ring.send(from, message);
    const hint = t(
      'It had this seq before, so it must send what it sent then.',
      'Este seq já tinha vindo, então ele deve enviar o que enviou daquela vez.',
    );
    const again = await ring.hear(message.seq, hint);
    ring.compare(again.message, first.message, hint);
    this.#judgeRoute(again);

    const old = this.#relayed;
    this.#relayed = message;
    // The first message may have been sent many times, and its copies could not be told from a mistake.
    if (!old || old.seq === 1 || message.seq % 4 !== 0 || isOver(this.#table)) return;
    this.#try('stale');
    const junk = ['', 'lixo', '{"seq":', '[1]', '{"type":"bid"}'].map((text) => Buffer.from(text));
    const isFirst = !this.#lost.has('junk');
    this.#lost.add('junk');
    for (const bytes of isFirst ? junk : []) ring.bench.send(from, bytes);
    ring.send(from, old);
    // The repeat that follows shows that the program has got past them, with no need to wait for a silence.
    ring.bench.send(from, writeMessage(message));
    const list = junk.map((bytes) => `“${bytes}”`).join(', ');
    const sent = joined([
      isFirst ? `${list}, ` : '',
      written(old),
      t(', and the latest message again', ', e de novo a última mensagem'),
    ]);
    ring.bench.awaiting = { sent, expected: joined([t('only ', 'só '), written(first.message)]) };
    ring.compare((await ring.hear(message.seq)).message, first.message);
  }

  /** The program holds the baton, and must send the message that is due. */
  async #judgeDealer(): Promise<void> {
    const { ring } = this;
    const { seat, chapter } = this.scenario;
    const before = this.#table;
    const { last } = before;
    const ownAnswer = last !== undefined && isQuestion(last) && last.dest === seat;
    const due = (came: Message): { table: Table; wanted: Message } => {
      const behind = choicesBehind(before, came);
      const { table, body } = next(before, ownAnswer ? behind : { ...this.#answers, deal: behind.deal });
      return { table, wanted: started(this.#seq + 1, seat, body) };
    };
    const { wanted: sample } = due(started(0, seat, { dest: null, type: '', play: {} }));
    const stoodIn = last && isQuestion(last) && !ownAnswer && !moveFor(before, last.dest ?? seat, this.#answers);
    const check =
      chapter < 3
        ? 'decline'
        : stoodIn
          ? 'stand-in'
          : isOffer(sample) || (last && isOffer(last) && last.dest !== seat)
            ? 'offer'
            : (AS_DEALER[sample.type] ?? 'tricks');
    const freedom =
      sample.type === 'shuffle'
        ? t(', or other cards that are not yet dealt', ', ou outras cartas ainda não dadas')
        : ownAnswer
          ? t(', or another legal choice for its own seat', ', ou outra escolha válida para o seu lugar')
          : '';
    const isFirst = !this.tried.has('starts');
    this.#try(isFirst ? 'starts' : check);
    if (this.#lossy && !isFirst) this.blamed = 'copy';
    if (isFirst)
      ring.bench.awaiting = {
        sent: t('nothing: it is the first dealer', 'nada: ele é o primeiro a dar as cartas'),
        expected: '',
      };
    ring.expecting(joined([written(sample), freedom]));

    const hint =
      chapter < 3
        ? t(
            'A station that cannot deal relays the offer unchanged.',
            'Uma estação que não sabe dar as cartas repassa a oferta sem mudança.',
          )
        : isFirst
          ? t('The seat with "dealer": 1 starts by itself.', 'O lugar com "dealer": 1 começa por conta própria.')
          : undefined;
    const heard = await ring.hear(this.#seq + 1, hint, isFirst ? this.startMs : undefined);
    if (isFirst) this.#try(check);
    if (chapter < 3 && heard.message.type === 'shuffle') return;
    const { table, wanted } = due(heard.message);
    ring.compare(
      heard.message,
      wanted,
      heard.message.seq <= this.#seq
        ? t('The owner takes its own message off the ring.', 'O dono retira do anel a sua própria mensagem.')
        : whyDue(before, wanted),
    );
    for (const name of casesIn(before, wanted)) this.arisen.add(name);
    this.#seq++;
    this.#advance(table, wanted);
    this.#judgeRoute(heard);
    if (this.#lossy && ['shuffle', 'play', 'update_hp'].includes(wanted.type) && !this.#lost.has(wanted.type))
      await this.#loseOwn(heard);
    this.#answers = answersIn(await this.#goRound(this.#ourAnswer(heard.at, wanted), heard.at));
  }

  async #loseOwn({ message }: Heard): Promise<void> {
    const { ring } = this;
    this.#lost.add(message.type);
    this.#try('resend');
    ring.bench.lose();
    ring.bench.awaiting = {
      sent: t('nothing: its message was lost', 'nada: a mensagem dele se perdeu'),
      expected: written(message),
    };
    const hint = t(
      `The owner sends it again every ${RESEND_MS} ms, with the same seq.`,
      `O dono a reenvia a cada ${RESEND_MS} ms, com o mesmo seq.`,
    );
    const again = await ring.hear(message.seq, hint);
    // If it has gone on instead, it took the copy of its last message for this one.
    if (again.message.seq > message.seq) this.blamed = 'copy';
    ring.compare(again.message, message, hint);
    this.#judgeRoute(again);
  }

  /** The program's own message comes home. In chapter 5 it comes twice, and the first offer that is taken never does. */
  #giveBack(from: Seat, message: Message): void {
    const { ring } = this;
    const { seat } = this.scenario;
    if (
      this.#lossy &&
      isOffer(message) &&
      message.confirm &&
      this.#table.game.living.includes(seat) &&
      !this.tried.has('handover')
    ) {
      this.#try('handover');
      this.#offerLost = true;
      ring.bench.record(from, seat, writeMessage(message), true);
      return;
    }
    ring.send(from, message);
    if (!this.#lossy) return;
    this.tried.add('copy');
    ring.send(from, message);
  }
}
