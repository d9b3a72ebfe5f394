/** What the text ring's assignment asks of a station, one check for each thing, in the order in which they are tried. */

import { crc32 } from 'node:zlib';
import { joined, type Texts } from '../../../core/language.js';
import { hasCrc, type Status, separatorsOf } from '../text/dialect.js';
import { type Draft, damage, readPacket } from '../text/packet.js';
import { shown } from '../text/shown.js';
import { MAX_WAITING } from '../text/station.js';
import { fillIn } from './program.js';
import { CRC_HINT, type TextRing } from './text-ring.js';
import { type Check, nothingIn } from './verdict.js';

export interface TextCheck extends Check {
  /** What it cannot be tried without. */
  readonly needs?: readonly ('maker' | 'say' | 'crc')[];
  /** `say` is the line that makes the program send, with `{to}` and `{text}` in it. */
  run(ring: TextRing, say: string): Promise<void>;
}

const t = (en: string, pt: string): Texts => ({ en, pt });
/** The CRC of the second is above 2^31, where a signed integer goes negative. */
const PLAIN_TEXTS = ['ola', 'tudo bem'];
const RESEND_HINT = t(
  'A damaged text goes once more at the next token.',
  'Um texto danificado vai mais uma vez no token seguinte.',
);

function drafts({ setup: { names } }: TextRing, to: string, texts: readonly string[] = PLAIN_TEXTS): Draft[] {
  return texts.map((text) => ({ status: 'unread', from: names.before, to, text }));
}

const spoilt = (draft: Draft): Draft => ({ ...draft, text: damage(draft.text), crc: crc32(draft.text) });

async function oneToken(ring: TextRing): Promise<void> {
  await ring.expect(ring.token);
  await ring.expectNothing(ring.setup.holdMs * 1.5 + 300, t('one token, and nothing more', 'um token, e nada mais'));
}

export const TEXT_CHECKS: readonly TextCheck[] = [
  {
    id: 'first-token',
    title: t('As the maker, sends the first token', 'Como geradora, envia o primeiro token'),
    needs: ['maker'],
    async run(ring) {
      ring.bench.awaiting = { sent: t('nothing', 'nada'), expected: '' };
      if (ring.tokenAt === undefined) await ring.expect(ring.token);
    },
  },
  {
    id: 'token',
    title: t('Passes on exactly one token', 'Passa adiante exatamente um token'),
    async run(ring) {
      for (let lap = 0; lap < 2; lap++) {
        await ring.giveToken();
        await oneToken(ring);
      }
    },
  },
  {
    id: 'relay',
    title: t("Relays others' frames unchanged", 'Repassa sem mudança os quadros dos outros'),
    async run(ring) {
      const { before, subject, after } = ring.setup.names;
      const frame: Draft = { status: 'unread', from: before, to: after, text: 'ola' };
      await ring.exchange([
        frame,
        { ...frame, status: 'good', from: after, to: before },
        { ...spoilt(frame), status: 'damaged', from: after, to: before },
        // Only the addressee checks the CRC, and only the whole name in its own field makes an addressee.
        spoilt(frame),
        { ...frame, to: `${subject}na` },
        { ...frame, text: `ola ${subject}` },
      ]);
    },
  },
  {
    id: 'good',
    title: t('Marks a good frame as good', 'Marca como bom um quadro bom'),
    run: (ring) => ring.exchange(drafts(ring, ring.setup.names.subject), 'good'),
  },
  {
    id: 'damaged',
    title: t('Marks a damaged frame as damaged', 'Marca como danificado um quadro danificado'),
    needs: ['crc'],
    run: (ring) => ring.exchange(drafts(ring, ring.setup.names.subject).map(spoilt), 'damaged'),
  },
  {
    id: 'everyone',
    title: t('Leaves a frame for everybody unread', 'Deixa como não lido um quadro para todos'),
    run: (ring) => ring.exchange(drafts(ring, ring.setup.dialect.everyone)),
  },
  {
    id: 'whole-text',
    title: t('Keeps a text with separators and accents whole', 'Mantém inteiro um texto com separadores e acentos'),
    async run(ring) {
      const { dialect, names } = ring.setup;
      const separators = [...new Set([...separatorsOf(dialect), ':', ';'])];
      const texts = [
        `a${separators.join('b')}c ${separators.join('')} fim${separators[0]}`,
        'ação, pão e café ☕',
        `${dialect.token} ${Object.values(dialect.statuses).join(' ')}`,
      ];
      await ring.exchange(drafts(ring, names.after, texts));
      await ring.exchange(drafts(ring, names.subject, texts), 'good');
    },
  },
  {
    id: 'send',
    title: t(
      'Sends a text at its token, and keeps the token until it is back',
      'Envia um texto no seu token, e o retém até o quadro voltar',
    ),
    needs: ['say'],
    async run(ring, say) {
      await type(ring, say, ['bom dia']);
      const frame = await takeFrame(ring, 'bom dia');
      const why = t('nothing, until the frame is back', 'nada, até o quadro voltar');
      await ring.expectNothing(ring.setup.holdMs + 300, why);
      await giveBack(ring, frame, 'good');
      await expectIdle(ring, t('A text that came back good is done.', 'Um texto que voltou como bom está entregue.'));
    },
  },
  {
    id: 'absent',
    title: t('Gives up a text that comes back unread', 'Desiste de um texto que volta não lido'),
    needs: ['say'],
    async run(ring, say) {
      await type(ring, say, ['tem alguem']);
      await giveBack(ring, await takeFrame(ring, 'tem alguem'), 'unread');
      await expectIdle(
        ring,
        t('Unread means that there is no such station.', 'Não lido quer dizer que a estação não existe.'),
      );
    },
  },
  {
    id: 'resend',
    title: t(
      'Sends a damaged text once more, intact, and only once',
      'Reenvia um texto danificado, intacto, e só uma vez',
    ),
    needs: ['say', 'crc'],
    async run(ring, say) {
      // Each text has its own second try.
      for (const text of ['de novo', 'outra vez']) {
        await type(ring, say, [text]);
        await giveBack(ring, await takeResend(ring, await takeFirstTry(ring, text), text), 'damaged');
        await expectIdle(ring, t('A text is sent again only once.', 'Um texto só é reenviado uma vez.'));
      }
    },
  },
  {
    id: 'queue',
    title: t(
      'Queues ten texts and no more, and sends one a token, in order',
      'Enfileira dez textos e não mais, e envia um por token, em ordem',
    ),
    needs: ['say'],
    async run(ring, say) {
      const texts = Array.from({ length: MAX_WAITING + 1 }, (_, at) => `texto${at + 1}`);
      await type(ring, say, texts);
      for (const text of texts.slice(0, MAX_WAITING)) await giveBack(ring, await takeFrame(ring, text), 'good');
      await expectIdle(
        ring,
        t(
          'At most ten texts wait: the eleventh is refused.',
          'No máximo dez textos esperam: o décimo primeiro é recusado.',
        ),
      );
    },
  },
  {
    // After the other sends, since a station that fails it waits for its frame for ever.
    id: 'send-everyone',
    title: t('Takes its own frame for everybody off the ring', 'Retira do anel o seu próprio quadro para todos'),
    needs: ['say'],
    async run(ring, say) {
      const { everyone } = ring.setup.dialect;
      await type(ring, say, ['ola a todos'], everyone);
      await giveBack(ring, await takeFrame(ring, 'ola a todos', everyone), 'unread');
      await expectIdle(ring, t('A text for everybody goes round once.', 'Um texto para todos dá uma só volta.'));
    },
  },
  {
    id: 'doubled-token',
    title: t('As the maker, removes a second token', 'Como geradora, retira um segundo token'),
    needs: ['maker'],
    async run(ring) {
      await ring.giveToken();
      ring.send(ring.token);
      ring.bench.awaiting = {
        sent: t('two tokens, one straight after the other', 'dois tokens, um logo após o outro'),
        expected: '',
      };
      await oneToken(ring);
    },
  },
  {
    id: 'lost-token',
    title: t('As the maker, replaces a lost token', 'Como geradora, repõe um token perdido'),
    needs: ['maker'],
    async run(ring) {
      await ring.giveToken();
      await ring.expect(ring.token);
      ring.bench.lose();
      ring.bench.awaiting = { sent: t('nothing: its token was lost', 'nada: o token se perdeu'), expected: '' };
      const hint = t(
        'If its time-out is longer, give it as --token-timeout.',
        'Se o tempo limite dela é maior, informe-o em --token-timeout.',
      );
      await ring.expect(ring.token, { ms: ring.setup.timeoutMs + ring.waitMs, hint });
      await ring.giveToken();
      await oneToken(ring);
    },
  },
  {
    id: 'tidy',
    title: t('Sends no padding and no line end', 'Não envia preenchimento nem quebra de linha'),
    async run(ring) {
      const sent = t('the datagrams of the checks above', 'os datagramas das verificações acima');
      ring.bench.awaiting = {
        sent,
        expected: t('datagrams that end where their text does', 'datagramas que acabam onde acaba o texto'),
      };
      if (!ring.untidy) return;
      ring.bench.record(ring.bench.subject, ring.bench.subject + 1, ring.untidy);
      ring.fail(
        shown(ring.untidy),
        t(
          'Send only the bytes of the text, not the whole buffer.',
          'Envie só os bytes do texto, e não o buffer inteiro.',
        ),
      );
    },
  },
  {
    // Last, since it may be the program's end.
    id: 'junk',
    title: t('Outlives junk', 'Sobrevive a lixo'),
    async run(ring) {
      const { names, holdMs } = ring.setup;
      const draft: Draft = { status: 'unread', from: names.before, to: names.subject, text: 'lixo' };
      const whole = ring.frame(draft);
      const junk = [
        Buffer.alloc(0),
        Buffer.from('lixo'),
        Buffer.from([0xff, 0xfe, 0x80, 0x00, 0xc3]),
        whole.subarray(0, 5),
        whole.subarray(0, Math.floor(whole.length / 2)),
        ring.frame({ ...draft, crc: 'xyz' }),
        Buffer.alloc(2000, 'x'),
      ];
      for (const bytes of junk) ring.send(bytes);
      const probe = ring.frame({ ...draft, to: names.after, text: 'ainda vivo' });
      ring.send(probe);
      const list = junk.map((bytes) => `“${shown(bytes, 44)}”`).join(', ');
      ring.bench.awaiting = {
        sent: t(`${list}, and then ${shown(probe)}`, `${list}, e depois ${shown(probe)}`),
        expected: '',
      };
      // What it does with the junk itself is its own affair, and it may hold each datagram as it would a token.
      await ring.expect(probe, { ms: ring.waitMs + junk.length * holdMs, ignored: (bytes) => !bytes.equals(probe) });
      await ring.giveToken();
      await ring.expect(ring.token);
    },
  },
];

/** Types the texts while the program has no token, so it must not send yet. */
async function type(ring: TextRing, say: string, texts: readonly string[], to = ring.setup.names.after): Promise<void> {
  // A maker whose time-out ran out now would have a token of its own, so it is first given a fresh lap.
  if (ring.setup.maker) await expectIdle(ring);
  const lines = texts.map((text) => fillIn(say, { to, text }));
  for (const line of lines) ring.bench.type(line);
  const typed = lines.map((line) => JSON.stringify(line)).join(', ');
  ring.bench.awaiting = { sent: t(`${typed} on its standard input`, `${typed} na entrada padrão`), expected: '' };
  const ignored = (bytes: Buffer): boolean => ring.setup.maker && ring.isToken(bytes);
  await ring.expectNothing(700, t('nothing, until it has the token', 'nada, até ter o token'), ignored);
}

/** Gives the token, and expects the text. A wrong CRC is damage on purpose only if the second try has the right one. */
async function takeFrame(ring: TextRing, text: string, to?: string): Promise<Draft> {
  const first = await takeFirstTry(ring, text, to);
  // Nobody marks a frame for everybody, so it has no second try.
  return first.crc === crc32(text) || to !== undefined ? first : takeResend(ring, first, text);
}

/** Either its text or its CRC may be damaged on purpose. */
async function takeFirstTry(ring: TextRing, text: string, to = ring.setup.names.after): Promise<Draft> {
  const draft: Draft = { status: 'unread', from: ring.setup.names.subject, to, text, crc: crc32(text) };
  const wanted = ring.frame(draft);
  await ring.giveToken();
  ring.expecting(shown(wanted));
  const came = await ring.next(ring.waitMs);
  if (!came) ring.fail(nothingIn(ring.waitMs));
  const packet = readPacket(ring.setup.dialect, came);
  if (packet.kind === 'token') {
    ring.fail(
      shown(came),
      t(
        'It had nothing to send. Is --say the line that it expects?',
        'Não havia nada a enviar. O --say é a linha que ele espera?',
      ),
    );
  }
  const mayDamage = packet.kind === 'frame' && hasCrc(ring.setup.dialect);
  const damages = mayDamage ? [{ text: packet.text }, { crc: packet.crc ?? '' }] : [{}];
  const sent = damages.map((damaged) => ({ ...draft, ...damaged })).find((one) => came.equals(ring.frame(one)));
  return sent ?? ring.fail(shown(came), ring.difference(wanted, came));
}

/** Returns the `first` try as damaged, and expects the text intact at the next token. */
async function takeResend(ring: TextRing, first: Draft, text: string): Promise<Draft> {
  const intact = { ...first, text, crc: crc32(text) };
  const wanted = ring.frame(intact);
  await giveBack(ring, first, 'damaged');
  await ring.giveToken();
  if (first.crc === intact.crc) {
    await ring.expect(wanted, { hint: RESEND_HINT });
    return intact;
  }
  ring.expecting(shown(wanted));
  if ((await ring.next(ring.waitMs))?.equals(wanted)) return intact;
  return ring.fail(
    shown(ring.frame(first)),
    joined([t('No second try mended it.', 'Nenhum reenvio o corrigiu.'), CRC_HINT]),
  );
}

async function giveBack(ring: TextRing, frame: Draft, status: Status): Promise<void> {
  ring.giveBack(frame, status);
  const hint = t(
    'The sender takes its frame off the ring, and passes the token on.',
    'A remetente retira o seu quadro do anel e passa o token.',
  );
  await ring.expect(ring.token, { hint });
}

async function expectIdle(ring: TextRing, hint?: Texts): Promise<void> {
  await ring.giveToken();
  await ring.expect(ring.token, { hint });
}

/** After a failure to send, empties the program's queue, so that the next check starts clean. */
export async function drainQueue(ring: TextRing): Promise<void> {
  for (let lap = 0; lap <= 2 * MAX_WAITING; lap++) {
    if (ring.unreturned) {
      ring.giveBack(ring.unreturned, 'good');
      await ring.next(ring.waitMs);
    }
    await ring.giveToken();
    await ring.next(ring.waitMs);
    if (!ring.unreturned) return ring.settle();
  }
}
