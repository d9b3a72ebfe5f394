/** What happens to the ring and the table, whatever the game. */

import type { PeerEvent } from '../../core/peer/events.js';
import { explain } from '../../core/reasons.js';
import type { GameEvent } from '../../core/table/events.js';
import { LABELS, seconds } from './labels.js';
import { readWhisper } from './signals.js';
import type { Texts, Voice } from './voice.js';

type RingEvent = Exclude<PeerEvent, GameEvent | { event: 'hand' }>;

/** A quicker network does not account for a wait of many seconds. */
const SLOW_ROUND_TRIP_MS = 200;

const WATCHING: Readonly<Record<Extract<PeerEvent, { event: 'watching' }>['reason'], Texts>> = {
  out: LABELS.out,
  late: {
    en: 'Your seat was forfeited while you were away. You are watching.',
    pt: 'Você perdeu o lugar enquanto esteve fora, e está assistindo.',
  },
  stranger: {
    en: 'A game is going on without you. You are watching.',
    pt: 'Há um jogo em andamento sem você, que está assistindo.',
  },
};

const SITTING_OUT: Readonly<Record<Extract<PeerEvent, { event: 'sitting_out' }>['why'], Texts>> = {
  flapping: {
    en: "This machine's network keeps dropping out. It rejoins the ring once that is steady for a few seconds.",
    pt: 'A rede desta máquina cai toda hora. Ela volta ao anel quando ficar estável por alguns segundos.',
  },
  unreachable: {
    en: 'The token does not get through this machine, though smaller frames do. The others go on, and it tries again soon.',
    pt: 'O token não passa por esta máquina, embora quadros menores passem. Os outros seguem, e ela tenta de novo em breve.',
  },
};

const ELIMINATED: Readonly<Record<'lives' | 'left' | 'absent', Texts>> = {
  lives: { en: 'ran out of lives', pt: 'ficou sem vidas' },
  left: { en: 'left the game', pt: 'saiu do jogo' },
  absent: { en: 'stayed away too long, and forfeited', pt: 'perdeu por W.O., pois não voltou a tempo' },
};

/** Undefined for an event that is not worth a sentence. */
export function narrateRing(event: RingEvent, voice: Voice): string | undefined {
  const { t, name, names, whom } = voice;
  const who = 'seat' in event && event.seat !== null ? name(event.seat) : '';
  switch (event.event) {
    case 'turn':
    case 'turn_over':
    case 'ack_play':
    case 'ack_chat':
    case 'shuffle':
      return undefined;
    case 'waiting':
      if (event.for.length === 0) return undefined;
      return t({ en: `Waiting for ${names(event.for)} to join.`, pt: `Esperando a chegada de ${names(event.for)}.` });
    case 'disagreement':
      return `${t({ en: `${who} has other settings`, pt: `${who} tem outra configuração` })}: ${event.causes.map((cause) => t(explain(cause))).join('; ')}.`;
    case 'start': {
      const { game } = event.settings;
      if (event.resumed) return t({ en: `Back in the game of ${game}.`, pt: `De volta ao jogo de ${game}.` });
      return t({ en: `A game of ${game} begins.`, pt: `Começa um jogo de ${game}.` });
    }
    case 'ring':
      return `${t({ en: 'Ring', pt: 'Anel' })}: ${event.members.map(name).join(voice.brief ? ' → ' : ', ')}.`;
    case 'end_shuffle':
      return t({ en: `${name(event.dealer)} dealt.`, pt: `${name(event.dealer)} deu as cartas.` });
    case 'relinking':
      return t({ en: 'The ring broke. Relinking…', pt: 'O anel se partiu. Religando…' });
    case 'stalled': {
      const [missing, time] = [names(event.for), seconds(event.giveUpMs)];
      const cause =
        event.why === 'token'
          ? {
              en: `The others answer, but the token does not get past ${missing}.`,
              pt: `Os outros respondem, mas o token não passa por ${missing}.`,
            }
          : { en: `Too few to go on without ${missing}.`, pt: `Não dá para seguir sem ${missing}.` };
      return `${t(cause)} ${t({ en: `Giving up in ${time}.`, pt: `Desistindo em ${time}.` })}`;
    }
    case 'delayed':
      return narrateDelay(event, voice);
    case 'sitting_out':
      return t(SITTING_OUT[event.why]);
    case 'forked':
      return t({
        en: `${who} has played another history of this game: an old copy of a journal was put back. The two cannot be joined.`,
        pt: `${who} jogou outra história deste jogo: uma cópia antiga de um diário foi restaurada. Não dá para juntar as duas.`,
      });
    case 'absent':
      return t({
        en: `${who} dropped off the ring: ${seconds(event.graceMs)} to come back.`,
        pt: `${who} caiu do anel: ${seconds(event.graceMs)} para voltar.`,
      });
    case 'returned':
      return t({ en: `${who} came back.`, pt: `${who} voltou.` });
    case 'detour': {
      const [from, to, via] = [event.from, event.to, event.via].map(name);
      return t({
        en: `The link from ${from} to ${to} is cut, and now goes through ${via}.`,
        pt: `O enlace de ${from} para ${to} caiu, e agora passa por ${via}.`,
      });
    }
    case 'withdrawn':
      return t({
        en: 'You stopped, but no ring could be told, so you have not left the game.',
        pt: 'Você parou, mas não havia anel para avisar, então você não saiu do jogo.',
      });
    case 'watching':
      return t(WATCHING[event.reason]);
    case 'eliminated':
      return `${who} ${t(ELIMINATED[event.reason])}.`;
    case 'chat': {
      const to = event.to === null ? '' : ` ${t({ en: 'to', pt: 'para' })} ${whom([event.to])}`;
      // Someone who only watches has a name, and no seat.
      const speaker = 'name' in event && typeof event.name === 'string' ? event.name : who;
      if (!event.private) return `${speaker}${to}: “${event.text}”`;
      return `${who}${to}, ${t({ en: 'in private', pt: 'em segredo' })}: “${readWhisper(event.text, voice)}”`;
    }
    case 'audit': {
      const missing = event.unaudited.join(', ');
      const rest = missing && t({ en: ` Hands not checked: ${missing}.`, pt: ` Mãos sem conferir: ${missing}.` });
      if (event.audited === 0 && !missing) return undefined;
      return t({ en: `Shuffles checked: ${event.audited}.`, pt: `Embaralhadas conferidas: ${event.audited}.` }) + rest;
    }
    case 'cheating':
      return narrateCheating(event, voice);
    case 'weakened':
      return t({
        en: `This table is less safe against cheats, because of the older anel of ${whom(event.seats)}: a node could speak as another, or force a forfeit.`,
        pt: `Esta mesa é menos segura contra trapaças, por causa do anel antigo de ${whom(event.seats)}: um nó pode se passar por outro, ou forçar W.O. de alguém.`,
      });
    case 'game_over': {
      const { winners } = event;
      if (winners.length === 0) return t({ en: 'Game over: nobody won.', pt: 'Fim de jogo: ninguém venceu.' });
      const won = winners.length > 1 ? 'venceram' : 'venceu';
      return t({ en: `Game over: ${names(winners)} won!`, pt: `Fim de jogo: ${names(winners)} ${won}!` });
    }
  }
}

function narrateDelay(delay: Extract<RingEvent, { event: 'delayed' }>, { t, whom }: Voice): string {
  const [who, ms] = [whom(delay.for), delay.roundTripMs];
  const waits = {
    answer: { en: `Still waiting for an answer from ${who}.`, pt: `Ainda esperando resposta de ${who}.` },
    token: { en: `Still waiting for the token to come from ${who}.`, pt: `Ainda esperando o token chegar de ${who}.` },
    ring: { en: `Still agreeing on a ring with ${who}.`, pt: `Ainda combinando um anel com ${who}.` },
  };
  const slow = {
    en: `The network is slow: ${ms} ms there and back.`,
    pt: `A rede está lenta: ${ms} ms de ida e volta.`,
  };
  return ms < SLOW_ROUND_TRIP_MS ? t(waits[delay.why]) : `${t(waits[delay.why])} ${t(slow)}`;
}

/** A suspect may be honest, so it is never told as the cheat. */
function narrateCheating(
  { seat, suspects = [], reason, cause }: Extract<RingEvent, { event: 'cheating' }>,
  { t, whom }: Voice,
): string {
  const why = t({ en: reason, pt: explain(cause).pt });
  if (seat !== null) {
    return t({
      en: `The game was stopped for cheating by ${whom([seat])}: ${why}.`,
      pt: `O jogo foi interrompido por trapaça de ${whom([seat])}: ${why}.`,
    });
  }
  const blame =
    suspects.length > 0
      ? { en: `The suspects are ${whom(suspects)}.`, pt: `Os suspeitos são ${whom(suspects)}.` }
      : { en: 'It is not known who cheated.', pt: 'Não se sabe quem trapaceou.' };
  const stopped = t({ en: 'The game is void, and nobody wins', pt: 'O jogo foi anulado, e ninguém vence' });
  return `${stopped}: ${why}. ${t(blame)}`;
}
