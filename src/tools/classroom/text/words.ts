/** Each event of the text ring as one line, in both languages. */

import { joined, listed, type Texts } from '../../../core/language.js';
import type { Field, Status } from './dialect.js';
import { MAX_STATIONS } from './directory.js';
import type { TextEvent } from './events.js';
import type { Quirk, Unreadable } from './packet.js';

const t = (en: string, pt: string): Texts => ({ en, pt });
type Event<Name> = Extract<TextEvent, { event: Name }>;

export const QUIRK_WORDS: Readonly<Record<Quirk, Texts>> = {
  padding: t('it is padded with NULs', 'veio preenchido com NULs'),
  line_end: t('it ends with a line break', 'termina com uma quebra de linha'),
  spaces: t('it has spaces round a field', 'tem espaços em volta de um campo'),
  status_spelling: t('its status is not spelt as in this dialect', 'o estado não está escrito como neste dialeto'),
  everyone_spelling: t('the name for everybody is in another letter case', 'o nome de todos está em outra caixa'),
  crc_whole_frame: t('its CRC is over the whole frame, not the text', 'o CRC é do quadro inteiro, e não do texto'),
  crc_signed: t('its CRC is written as a signed number', 'o CRC está escrito como número com sinal'),
  crc_hex: t('its CRC is in hexadecimal', 'o CRC está em hexadecimal'),
  not_utf8: t('its text is not UTF-8', 'o texto não é UTF-8'),
  text_cut: t('a station cut the text at a separator', 'uma estação cortou o texto em um separador'),
  text_changed: t('the text was changed on its way', 'o texto mudou no caminho'),
  everyone_marked: t('a station marked a frame for everybody', 'uma estação marcou um quadro para todos'),
  extra_fields: t('it has further fields', 'tem campos a mais'),
  wrong_ip: t('it names an address that it did not come from', 'cita um endereço que não é o de origem'),
};

const STATUS_WORDS: Readonly<Record<Status, Texts>> = {
  unread: t('unread', 'não lido'),
  good: t('good', 'bom'),
  damaged: t('damaged', 'danificado'),
};

const FIELD_WORDS: Readonly<Record<Field, Texts>> = {
  status: t('a status', 'um estado'),
  from: t("the sender's name", 'o nome do remetente'),
  to: t("the addressee's name", 'o nome do destinatário'),
  crc: t('a CRC in decimal', 'um CRC em decimal'),
  text: t('a text', 'um texto'),
};

const TOKEN_MADE: Readonly<Record<Event<'token_made'>['reason'], Texts>> = {
  first: t('Made the first token.', 'Gerou o primeiro token.'),
  timeout: t('No token came in time: made a new one.', 'Nenhum token veio a tempo: gerou um novo.'),
  user: t('Added a token.', 'Inseriu um token.'),
};

const TOKEN_REMOVED: Readonly<Record<Event<'token_removed'>['reason'], Texts>> = {
  early: t(
    'A token came too soon, so there were two: removed it.',
    'Um token veio cedo demais, logo havia dois: retirou-o.',
  ),
  second: t('A second token came while one was here: removed it.', 'Um segundo token veio com outro aqui: retirou-o.'),
  user: t('Took the token away.', 'Retirou o token.'),
};

const NOT_ADMITTED: Readonly<Record<Event<'not_admitted'>['reason'], Texts>> = {
  name_taken: t("that is this station's name", 'esse é o nome desta estação'),
  bad_name: t('no frame can carry that name', 'nenhum quadro pode levar esse nome'),
  full: t(`the ring has ${MAX_STATIONS} stations`, `o anel já tem ${MAX_STATIONS} estações`),
};

const AGAIN = t(' It goes once more at the next token.', ' Vai mais uma vez no próximo token.');
const GIVEN_UP = t(' That was the second try: given up.', ' Foi a segunda tentativa: desistiu.');

export function tell(event: TextEvent): Texts {
  const quirks = 'quirks' in event ? event.quirks.map((quirk) => QUIRK_WORDS[quirk]) : [];
  if (quirks.length === 0) return sentence(event);
  return joined([sentence(event), t(' Quirk: ', ' Desvio: '), joined(quirks, '; '), '.']);
}

function sentence(event: TextEvent): Texts {
  const text = 'text' in event ? `“${event.text}”` : '';
  switch (event.event) {
    case 'start': {
      const { nick, dialect, port, successor, maker } = event;
      return joined([
        t(
          `${nick} speaks dialect ${dialect}, listens on UDP port ${port}`,
          `${nick} fala o dialeto ${dialeto(dialect)}, escuta na porta UDP ${port}`,
        ),
        successor
          ? t(` and sends to ${successor}.`, ` e envia para ${successor}.`)
          : t(' and looks for the others.', ' e procura as outras.'),
        maker ? t(' It is the maker of the token.', ' É quem gera o token.') : '',
      ]);
    }
    case 'token':
      return t('The token arrived.', 'O token chegou.');
    case 'token_passed':
      return t('Passed the token on.', 'Passou o token adiante.');
    case 'token_made':
      return TOKEN_MADE[event.reason];
    case 'token_removed':
      return TOKEN_REMOVED[event.reason];
    case 'queued':
      return t(
        `${text} for ${event.to} waits for the token, number ${event.waiting} in the queue.`,
        `${text} para ${event.to} espera o token, número ${event.waiting} na fila.`,
      );
    case 'sent':
      return joined([
        t(`Sent ${text} to ${event.to}`, `Enviou ${text} para ${event.to}`),
        event.again ? t(' again', ' de novo') : '',
        event.damaged ? t(', damaged on purpose.', ', danificado de propósito.') : '.',
      ]);
    case 'relayed': {
      const { en, pt } = STATUS_WORDS[event.status];
      return t(
        `Relayed a frame from ${event.from} to ${event.to}, ${en}.`,
        `Repassou um quadro de ${event.from} para ${event.to}, ${pt}.`,
      );
    }
    case 'received':
      return received(event, text);
    case 'returned':
      return returned(event, text);
    case 'frame_lost':
      return joined([
        t(`${text} for ${event.to} never came back.`, `${text} para ${event.to} não voltou.`),
        event.again ? AGAIN : GIVEN_UP,
      ]);
    case 'frame_removed':
      return event.reason === 'stray'
        ? t(
            `Took off a frame from ${event.from} that this station was not waiting for. Do two stations have that name?`,
            `Retirou um quadro de ${event.from} que esta estação não esperava. Há duas estações com esse nome?`,
          )
        : t(
            `Took off a frame that goes round and round: ${event.from} does not remove it.`,
            `Retirou um quadro que não para de circular: ${event.from} não o remove.`,
          );
    case 'unreadable':
      return joined([
        t(`Cannot read “${event.datagram}”: `, `Não dá para ler “${event.datagram}”: `),
        whyUnreadable(event),
      ]);
    case 'announced':
      return event.kind === 'discover'
        ? t(
            `${event.nick}, at ${event.ip}, asks who is here: answered.`,
            `${event.nick}, em ${event.ip}, pergunta quem está aqui: respondeu.`,
          )
        : t(`${event.nick} is at ${event.ip}.`, `${event.nick} está em ${event.ip}.`);
    case 'not_admitted':
      return joined([
        t(`Left out ${event.nick}, at ${event.ip}: `, `Deixou de fora ${event.nick}, em ${event.ip}: `),
        NOT_ADMITTED[event.reason],
        '.',
      ]);
    case 'ring': {
      const ring = event.members.join(' → ');
      return t(
        `Ring: ${ring}. The successor is ${event.successor}, and the maker is ${event.maker}.`,
        `Anel: ${ring}. A sucessora é ${event.successor}, e quem gera o token é ${event.maker}.`,
      );
    }
  }
}

const dialeto = (name: string): string => (name === 'custom' ? 'personalizado' : name);

function received({ from, everyone, intact, crc, computed }: Event<'received'>, text: string): Texts {
  const wrongCrc = t(
    ` Its CRC is ${crc}, but the text gives ${computed}.`,
    ` O CRC é ${crc}, mas o texto dá ${computed}.`,
  );
  const mark = intact
    ? t(' Marked it good.', ' Marcou como bom.')
    : t(' Marked it damaged.', ' Marcou como danificado.');
  return joined([
    everyone
      ? t(`${from} tells everybody: ${text}.`, `${from} diz a todos: ${text}.`)
      : t(`${from} says: ${text}.`, `${from} diz: ${text}.`),
    intact ? '' : wrongCrc,
    everyone ? '' : mark,
  ]);
}

function returned({ outcome, to, again }: Event<'returned'>, text: string): Texts {
  switch (outcome) {
    case 'delivered':
      return t(`${text} came back good: ${to} has it.`, `${text} voltou como bom: ${to} o recebeu.`);
    case 'absent':
      return t(
        `${text} came back unread: there is no ${to} on the ring.`,
        `${text} voltou não lido: não há ${to} no anel.`,
      );
    case 'everyone':
      return t(`${text} has been round to everybody.`, `${text} passou por todos.`);
    case 'damaged':
      return joined([
        t(`${text} reached ${to} damaged.`, `${text} chegou danificado a ${to}.`),
        again ? AGAIN : GIVEN_UP,
      ]);
  }
}

export function whyUnreadable({ at, wanted, looksLike }: Omit<Unreadable, 'kind'>): Texts {
  const what = 'field' in wanted ? FIELD_WORDS[wanted.field] : joined([`“${wanted.literal}”`]);
  const where = t(
    `it goes wrong at byte ${at}, where ${what.en} was expected.`,
    `o erro está no byte ${at}, onde se esperava ${what.pt}.`,
  );
  if (looksLike.length === 0) return where;
  if (looksLike.includes('anel'))
    return joined([where, t(' It looks like a frame of "anel node".', ' Parece um quadro do "anel node".')]);
  return joined([where, t(' It looks like dialect ', ' Parece o dialeto '), listed(looksLike, 'or'), '.']);
}
