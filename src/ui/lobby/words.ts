/** The lobby's sentences. */

import { joined, listed, type Texts } from '../../core/language.js';
import { MAX_NAME_LENGTH } from '../../core/lobby/names.js';
import type { Chair, LobbyView, Refusal, RuleValue, RuleView } from '../../core/lobby/view.js';

export const LOBBY = {
  table: { en: 'Table', pt: 'Mesa' },
  code: { en: 'Code', pt: 'Código' },
  onLaptop: { en: 'On a computer', pt: 'No computador' },
  ifNotFound: { en: 'If it is not found, add', pt: 'Se não achar a mesa, acrescente' },
  onPhone: { en: 'On a phone', pt: 'No celular' },
  nextGame: { en: 'Next game', pt: 'Próximo jogo' },
  game: { en: 'Game', pt: 'Jogo' },
  rules: { en: 'House rules', pt: 'Regras da casa' },
  seats: { en: 'Seats', pt: 'Lugares' },
  score: { en: 'Score', pt: 'Placar' },
  chat: { en: 'Chat', pt: 'Conversa' },
  you: { en: 'you', pt: 'você' },
  host: { en: 'host', pt: 'anfitrião' },
  watches: { en: 'watches', pt: 'assiste' },
  start: { en: 'Start', pt: 'Começar' },
  startNow: { en: 'Start with those who are ready', pt: 'Começar com quem está pronto' },
  ready: { en: 'I am ready', pt: 'Estou pronto' },
  again: { en: 'Play again', pt: 'Jogar de novo' },
  notYet: { en: 'Not ready', pt: 'Não estou pronto' },
  addBot: { en: 'Add a bot', pt: 'Pôr um robô' },
  removeBot: { en: 'Remove a bot', pt: 'Tirar um robô' },
  giveToBots: { en: 'Give their seats to bots', pt: 'Dar os lugares a robôs' },
  leaveOut: { en: 'Start without them', pt: 'Começar sem quem falta' },
  yes: { en: 'Yes', pt: 'Sim' },
  no: { en: 'No', pt: 'Não' },
  leave: { en: 'Leave the table', pt: 'Sair da mesa' },
  left: { en: 'You left the table.', pt: 'Você saiu da mesa.' },
} as const satisfies Record<string, Texts>;

export const STATES: Readonly<Record<Chair['state'], Texts>> = {
  ready: { en: 'ready', pt: 'pronto' },
  thinking: { en: 'deciding', pt: 'decidindo' },
  playing: { en: 'playing', pt: 'jogando' },
  asleep: { en: 'page closed', pt: 'página fechada' },
  away: { en: 'not answering', pt: 'sem resposta' },
  left: { en: 'left', pt: 'saiu' },
  missing: { en: 'has not come', pt: 'não chegou' },
  older: { en: 'older anel', pt: 'anel antigo' },
};

export const REFUSALS: Readonly<Record<Refusal, Texts>> = {
  full: {
    en: 'The table is full. Try again when someone has left.',
    pt: 'A mesa está cheia. Tente de novo quando alguém sair.',
  },
  name_taken: {
    en: 'Someone at this table already has that name. Choose another.',
    pt: 'Já há alguém com esse nome nesta mesa. Escolha outro.',
  },
  bad_name: {
    en: `A name has 1 to ${MAX_NAME_LENGTH} characters, and no control character.`,
    pt: `Um nome tem de 1 a ${MAX_NAME_LENGTH} caracteres, e nenhum de controle.`,
  },
  not_host: { en: 'Only the host chooses that.', pt: 'Só o anfitrião escolhe isso.' },
  no_such_game: { en: 'There is no such game.', pt: 'Esse jogo não existe.' },
  no_such_rule: {
    en: 'This game has no such rule, or no such value for it.',
    pt: 'Este jogo não tem essa regra, ou esse valor para ela.',
  },
  no_such_person: { en: 'Nobody here has that name.', pt: 'Ninguém aqui tem esse nome.' },
  no_free_seat: { en: 'This game has no free seat.', pt: 'Este jogo não tem lugar livre.' },
  no_bot: { en: 'There is no bot that this game can do without.', pt: 'Não há robô que este jogo possa dispensar.' },
  nobody_absent: { en: 'Everyone is here.', pt: 'Estão todos aqui.' },
  no_majority: {
    en: 'More than half of the seats must be here to start without the rest.',
    pt: 'Para começar sem os outros, é preciso mais da metade dos lugares presente.',
  },
  older_release: {
    en: 'A seat runs an older release of anel, which plays only the game of the config. Update it to change the table.',
    pt: 'Um lugar usa uma versão antiga do anel, que só joga o jogo da configuração. Atualize-a para mudar a mesa.',
  },
  seats_absent: {
    en: 'Some seats have not come. Give them to bots, or start without them.',
    pt: 'Há lugares que não chegaram. Dê-os a robôs ou comece sem eles.',
  },
  game_is_on: { en: 'That must wait for the end of this game.', pt: 'Isso fica para o fim deste jogo.' },
  bad_text: { en: 'A message has 1 to 200 characters.', pt: 'Uma mensagem tem de 1 a 200 caracteres.' },
};

const and = (names: readonly string[]): Texts => listed(names, 'and');

export const ownChair = ({ chairs, you }: LobbyView): Chair | undefined => chairs.find(({ name }) => name === you);

/** What a chair is, in a few words: "team 1", "host", "phone". A narrow screen cuts the last ones. */
export function tagsOf({ name, kind, state, seat, team }: Chair, { you, host }: LobbyView): Texts[] {
  return [
    team !== undefined && { en: `team ${team}`, pt: `time ${team}` },
    seat === undefined && (state === 'ready' || state === 'thinking') && LOBBY.watches,
    name === you && LOBBY.you,
    name === host && LOBBY.host,
    kind === 'phone' && { en: 'phone', pt: 'celular' },
    (kind === 'bot' || (kind === 'script' && name !== you)) && { en: 'bot', pt: 'robô' },
  ].filter((tag) => tag !== false);
}

export function valueText(rule: RuleView, value: RuleValue = rule.value): Texts {
  if (typeof value === 'boolean') return value ? { en: 'yes', pt: 'sim' } : { en: 'no', pt: 'não' };
  if (value === null) return { en: 'none', pt: 'sem' };
  return { en: String(value), pt: rule.valuesInPortuguese?.[String(value)] ?? String(value) };
}

/** Nobody should say yes to a game without seeing these. */
export const unusualRules = ({ rules }: LobbyView): RuleView[] => rules.filter(({ value, usual }) => value !== usual);

/** "House rules: lives = 3, ties = suit.", or undefined if there are none. */
export function rulesText(rules: readonly RuleView[]): Texts | undefined {
  const each = rules.map((rule) => joined([rule.name, valueText(rule)], ' = '));
  return rules.length > 0 ? joined([LOBBY.rules, ': ', joined(each, ', '), '.']) : undefined;
}

/** "Ana (2 of 3), Bot 1 (0 of 1)". */
export function standingsText(score: LobbyView['score']): Texts {
  return joined(
    score.map(({ name, wins, games }) => joined([name, ' (', winsText(wins, games), ')'])),
    ', ',
  );
}

/** What the one big button, or Enter, would do. */
export function readyLabel(view: LobbyView): Texts {
  if (ownChair(view)?.state === 'ready') return LOBBY.notYet;
  if (view.results.at(-1)?.game === view.game) return LOBBY.again;
  return view.host === view.you ? LOBBY.start : LOBBY.ready;
}

export function resultText({ number, game, winners }: LobbyView['results'][number]): Texts {
  const { en, pt } = and(winners);
  if (winners.length === 0)
    return { en: `Game ${number}, ${game}: nobody won.`, pt: `Jogo ${number}, ${game}: ninguém venceu.` };
  return {
    en: `Game ${number}, ${game}: ${en} won.`,
    pt: `Jogo ${number}, ${game}: ${pt} ${winners.length > 1 ? 'venceram' : 'venceu'}.`,
  };
}

export function winsText(wins: number, games: number): Texts {
  return { en: `${wins} of ${games}`, pt: `${wins} de ${games}` };
}

export function motionText({ names, seats }: NonNullable<LobbyView['motion']>, host = ''): Texts {
  const { en, pt } = and(names);
  return seats === 'bot'
    ? { en: `${host} asks to let a bot play for ${en}.`, pt: `${host} propõe que um robô jogue por ${pt}.` }
    : { en: `${host} asks to start without ${en}.`, pt: `${host} propõe começar sem ${pt}.` };
}

export function newHostText({ formerHost, host }: LobbyView): Texts | undefined {
  if (formerHost === undefined) return undefined;
  return {
    en: `The host, ${formerHost}, is gone. The table goes on, and ${host} is the host now.`,
    pt: `${formerHost}, que abriu a mesa, não está mais aqui. A mesa continua, e o anfitrião agora é ${host}.`,
  };
}

/** What the table is waiting for. */
export function statusText(view: LobbyView): Texts {
  const { phase, awaited, absent, lacking, motion, you, host, game, results } = view;
  if (phase === 'playing') return { en: 'A game is on.', pt: 'Há um jogo em andamento.' };
  if (phase === 'starting') return { en: 'Forming the ring…', pt: 'Formando o anel…' };
  if (motion?.undecided.includes(you)) return { en: 'Do you agree?', pt: 'Você concorda?' };
  if (motion)
    return {
      en: `Waiting for ${and(motion.undecided).en} to agree…`,
      pt: `Esperando a resposta de ${and(motion.undecided).pt}…`,
    };
  if (awaited.includes(you) && results.length > 0)
    return { en: `Next: ${game}. Are you in?`, pt: `Próximo: ${game}. Você joga?` };
  if (awaited.includes(you) && you === host)
    return { en: 'Start when everyone has come.', pt: 'Comece quando todos tiverem chegado.' };
  if (awaited.includes(you)) return { en: 'Are you ready?', pt: 'Tudo pronto?' };
  if (absent.length > 0)
    return {
      en: `Waiting for ${and(absent).en} to join…`,
      pt: `Esperando ${and(absent).pt} ${absent.length > 1 ? 'entrarem' : 'entrar'}…`,
    };
  if (awaited.length === 1 && awaited[0] === host)
    return { en: `Waiting for ${host} to start…`, pt: `Esperando ${host} começar…` };
  if (awaited.length > 0) return { en: `Waiting for ${and(awaited).en}…`, pt: `Esperando ${and(awaited).pt}…` };
  if (lacking > 0) return { en: `Waiting for ${lacking} more to join…`, pt: `Esperando mais ${lacking}…` };
  return { en: 'Testing the links…', pt: 'Testando os enlaces…' };
}

/** "2 to 8 players", or "2 or 4 players". */
export function seatCountsText(counts: readonly number[]): Texts {
  const [first = 0, last = 0] = [counts[0], counts.at(-1)];
  const isRange = counts.length > 2 && last - first + 1 === counts.length;
  const { en, pt } = isRange ? { en: `${first} to ${last}`, pt: `${first} a ${last}` } : listed(counts, 'or');
  return { en: `${en} players`, pt: `${pt} jogadores` };
}
