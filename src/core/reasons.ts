/**
 * Why something was refused, or someone accused. A reason is a code with fields, such as
 * `{ code: 'text_too_long', max: 200 }`: plain JSON, which crosses sockets and which a program can test.
 *
 * To add one, add a line to the table. The type `Reason` follows from it, so an unknown code, a missing field or a
 * missing translation does not compile. Programs read the English of events, so a released sentence never changes.
 */

import type { Texts } from './language.js';

type Value = string | number | boolean | null;
type OfDeal = { deal: number };
type OfEntry = { index: number };
/** The type of an entry or an announcement, such as `round_won`. */
type OfType = { type: string };

const WORDS = {
  // A move or a text is refused.
  not_seated: () => ({ en: 'This seat is not in a game.', pt: 'Este lugar não está em um jogo.' }),
  node_stopped: () => ({ en: 'This node has stopped.', pt: 'Este nó parou.' }),
  only_retelling: () => ({ en: 'This game is only being retold.', pt: 'Isto é só a reprise de um jogo.' }),
  turn_over: () => ({ en: 'That turn is over.', pt: 'Essa vez já passou.' }),
  turn_answered: () => ({ en: 'That turn is already answered.', pt: 'Essa vez já foi respondida.' }),
  move_not_legal: () => ({ en: 'That is not one of the legal moves.', pt: 'Essa jogada não é permitida.' }),
  text_empty: () => ({ en: 'There is nothing to say.', pt: 'Não há nada para dizer.' }),
  text_too_long: ({ max }: { max: number }) => ({
    en: `A message has at most ${max} characters.`,
    pt: `Uma mensagem tem no máximo ${max} caracteres.`,
  }),
  ring_has_no_chat: () => ({ en: 'The game ring carries no chat.', pt: 'O anel do jogo não leva conversa.' }),
  no_such_seat: () => ({ en: 'There is no such other seat.', pt: 'Não existe esse outro lugar.' }),
  outbox_full: ({ waiting }: { waiting: number }) => ({
    en: `${waiting} messages are still waiting to go round.`,
    pt: `Há ${waiting} mensagens esperando para dar a volta no anel.`,
  }),
  chat_too_fast: () => ({
    en: 'That is too many messages at once. Wait a second.',
    pt: 'São mensagens demais de uma vez. Espere um segundo.',
  }),
  chat_used_up: ({ max }: { max: number }) => ({
    en: `A seat sends at most ${max} messages in a game.`,
    pt: `Cada lugar envia no máximo ${max} mensagens por jogo.`,
  }),
  line_too_long: ({ max }: { max: number }) => ({
    en: `The line is longer than ${max} characters. Answer with one of "moves".`,
    pt: `A linha passa de ${max} caracteres. Responda com um dos itens de "moves".`,
  }),
  line_not_json: () => ({
    en: 'The line is not JSON. Answer with one of "moves", on one line.',
    pt: 'A linha não é JSON. Responda com um dos itens de "moves", em uma linha só.',
  }),
  page_offline: () => ({ en: 'there is no connection', pt: 'não há conexão' }),
  page_has_one_seat: () => ({ en: 'This page has only one seat.', pt: 'Esta página só tem um lugar.' }),
  page_only_watches: () => ({ en: 'This page only watches.', pt: 'Esta página só assiste.' }),
  page_message_unknown: () => ({ en: 'That is not a message of this table.', pt: 'A mesa não entende essa mensagem.' }),

  // A foul. It follows "The game was stopped for cheating by Ana:".
  early_step: () => ({ en: 'answered a step that has not come', pt: 'respondeu a um passo que ainda não chegou' }),
  foreign_seat: () => ({ en: 'moved for a seat that it does not play', pt: 'jogou por um lugar que não é o seu' }),
  illegal_move: () => ({ en: 'made a move that the rules do not allow', pt: 'fez uma jogada que as regras proíbem' }),
  move_out_of_turn: () => ({ en: 'moved out of turn', pt: 'jogou fora da vez' }),
  announcement_out_of_turn: () => ({ en: 'made an announcement out of turn', pt: 'fez um anúncio fora da vez' }),
  logs_differ: () => ({
    en: "the dealer's log is not this node's: an entry was changed on its way",
    pt: 'o log do carteador não é o deste nó: uma entrada mudou no caminho',
  }),
  false_announcement: ({ type }: OfType) => ({ en: `announced a false ${type}`, pt: `anunciou um ${type} falso` }),
  part_out_of_turn: ({ type }: OfType) => ({ en: `sent a ${type} out of turn`, pt: `enviou um ${type} fora da vez` }),
  false_part: ({ type }: OfType) => ({ en: `sent a false ${type}`, pt: `enviou um ${type} falso` }),
  false_card: () => ({ en: 'opened a false card', pt: 'abriu uma carta falsa' }),
  false_removal: () => ({ en: 'removed a node that was still playing', pt: 'removeu um nó que ainda jogava' }),
  meaningless_entry: () => ({ en: 'sent an entry that means nothing', pt: 'enviou uma entrada sem sentido' }),
  no_disclosure: () => ({
    en: 'would not disclose its shuffles for the audit',
    pt: 'não revelou as embaralhadas para a auditoria',
  }),
  unusable_key: () => ({ en: 'greeted with an unusable key', pt: 'apresentou uma chave inutilizável' }),
  forged_entry: () => ({ en: 'passed on a forged entry', pt: 'repassou uma entrada forjada' }),
  equivocation: () => ({
    en: 'signed two different entries for one place in the log',
    pt: 'assinou duas entradas diferentes para o mesmo lugar do log',
  }),
  false_ring: () => ({
    en: 'announced a ring that its members never promised',
    pt: 'anunciou um anel que os membros nunca prometeram',
  }),
  flooding: () => ({ en: 'flooded the log', pt: 'inundou o log' }),
  word_against_word: () => ({
    en: 'one says that the other withholds its shuffles from the audit, and nobody can tell which of them is honest',
    pt: 'um diz que o outro esconde as embaralhadas da auditoria, e não há como saber qual dos dois é honesto',
  }),
  idle_dispute: ({ deal }: OfDeal) => ({
    en: `disputed deal ${deal}, which was not being played`,
    pt: `contestou a mão ${deal}, que não estava em jogo`,
  }),
  false_claim: ({ deal }: OfDeal) => ({
    en: `lied about its cards in deal ${deal}`,
    pt: `mentiu sobre as suas cartas na mão ${deal}`,
  }),
  false_dispute: ({ deal }: OfDeal) => ({
    en: `disputed deal ${deal}, which was sound`,
    pt: `contestou a mão ${deal}, que estava correta`,
  }),
  spoiled_deal: ({ deal }: OfDeal) => ({
    en: `a card of deal ${deal} was unreadable or a repeat`,
    pt: `uma carta da mão ${deal} estava ilegível ou repetida`,
  }),
  card_not_in_deck: () => ({ en: 'an opened card is not in the deck', pt: 'uma carta aberta não é do baralho' }),
  card_opened_twice: () => ({ en: 'one card turned up twice', pt: 'uma carta apareceu duas vezes' }),
  card_dealt_twice: () => ({ en: 'dealt one card twice', pt: 'deu a mesma carta duas vezes' }),
  rigged_shuffle: ({ deal }: OfDeal) => ({
    en: `rigged the shuffle of deal ${deal}`,
    pt: `armou o baralho da mão ${deal}`,
  }),
  false_key: ({ deal }: OfDeal) => ({
    en: `gave a false key of deal ${deal}`,
    pt: `deu uma chave falsa na mão ${deal}`,
  }),
  /** A lie that only one game knows, and so puts in its own words. */
  own_words: ({ en, pt }: Texts) => ({ en, pt }),

  // A journal does not hold.
  no_game: () => ({ en: 'it holds no game', pt: 'não contém nenhum jogo' }),
  game_unknown: () => ({
    en: 'its game or settings are not ones that this version knows',
    pt: 'esta versão não conhece o jogo ou a configuração',
  }),
  no_genesis: () => ({ en: 'the record of the greetings is missing', pt: 'falta o registro das saudações' }),
  second_genesis: () => ({
    en: 'a second game starts inside the first',
    pt: 'um segundo jogo começa dentro do primeiro',
  }),
  entry_missing: ({ index }: OfEntry) => ({ en: `entry ${index} is missing`, pt: `falta a entrada ${index}` }),
  entry_rewritten: ({ index }: OfEntry) => ({
    en: `entry ${index} is written again after its delivery`,
    pt: `a entrada ${index} é regravada depois de entregue`,
  }),
  delivery_undone: () => ({
    en: 'the count of delivered entries goes down',
    pt: 'a contagem de entradas entregues diminui',
  }),
  false_signature: () => ({
    en: "the entry does not bear its sender's signature",
    pt: 'a entrada não tem a assinatura de quem a enviou',
  }),

  // Another node's settings differ from ours.
  setting_differs: ({ key, here, there }: { key: string; here: Value; there: Value }) => ({
    en: `${key}: ${here ?? 'none'} here, ${there ?? 'none'} there`,
    pt: `${key}: ${here ?? 'nenhum'} aqui, ${there ?? 'nenhum'} lá`,
  }),
  seat_differs: ({ here, there }: { here: number; there: number }) => ({
    en: `this address: seat ${here} here, seat ${there} there`,
    pt: `este endereço: lugar ${here} aqui, lugar ${there} lá`,
  }),
  settings_unreadable: () => ({
    en: 'version: its settings are in a form that this version does not know',
    pt: 'versão: a configuração está em um formato que esta versão não conhece',
  }),
  settings_unknown: () => ({
    en: 'version: it has settings that this version does not know',
    pt: 'versão: há opções que esta versão não conhece',
  }),
} satisfies Record<string, (fields: never) => Texts>;

type Code = keyof typeof WORDS;
type Fields = { [C in Code]: (typeof WORDS)[C] extends (fields: infer Taken) => Texts ? Taken : never };
export type Reason<Of extends Code = Code> = { [C in Of]: { code: C } & Fields[C] }[Of];

/** The same table, typed so that the compiler can pair each code with its fields. */
const WRITERS: { [C in Code]: (fields: Fields[C]) => Texts } = WORDS;

export function explain<Of extends Code>(reason: Reason<Of>): Texts {
  return WRITERS[reason.code](reason);
}

/** How an event gives a reason: the English sentence, and the code beside it. */
export function stated(cause: Reason): { reason: string; cause: Reason } {
  return { reason: explain(cause).en, cause };
}

/** For a sentence that has no code of ours. Without `words`, every reader gets it as it is. */
export function inOwnWords(sentence: string, words: Texts = { en: sentence, pt: sentence }): Reason {
  return { code: 'own_words', en: words.en, pt: words.pt };
}

/** For one that came over a socket, perhaps from a later version. Enough that `explain` cannot throw. */
export function isReason(value: unknown): value is Reason {
  if (!(value instanceof Object) || Object.values(value).some((field) => field instanceof Object)) return false;
  return 'code' in value && Object.hasOwn(WORDS, String(value.code));
}
