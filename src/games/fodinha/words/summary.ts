import type { Seat } from '../../../core/table/game.js';
import type { Summary } from '../../../ui/words/game-words.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import type { FodinhaEvent, FodinhaView } from '../rules/index.js';
import { penaltyRule, REPRIEVE } from './guide.js';

/** `before` still has the hand's bids and tricks, and `view` knows who is left. */
export function summarizeFodinha(
  event: FodinhaEvent,
  voice: Voice,
  view: FodinhaView,
  before: FodinhaView,
): Summary | undefined {
  if (event.event !== 'update_hp') return undefined;
  const { t, name, whom } = voice;
  const players = view.seats.filter((seat) => event.lost[seat] !== undefined);
  const over = view.phase === 'over';
  const left = (seat: Seat): number => (before.lives[seat] ?? 0) - (event.lost[seat] ?? 0);
  const allOut = !event.points && players.every((seat) => left(seat) <= 0);
  const noneSurvived = allOut && over;
  const standing = (seat: Seat): number | undefined =>
    noneSurvived ? left(seat) : (event.points ?? event.lives)[seat];
  const rows = players.map((seat) => {
    const amounts = [before.bids[seat], before.won[seat], event.lost[seat], standing(seat)];
    const cells = amounts.map((amount) => `${amount ?? 0}`.replace('-', '−'));
    return { name: name(seat), cells, tone: event.lost[seat] ? ('bad' as const) : ('good' as const) };
  });
  const out = players.filter((seat) => !view.living.includes(seat));
  const notes: (Texts | false)[] = [
    rows.some(({ tone }) => tone === 'bad') && penaltyRule(view.rules),
    out.length > 0 &&
      !noneSurvived && {
        en: `Out, with no lives left: ${whom(out)}.`,
        pt: `Sem vidas, ${out.length > 1 ? 'saem' : 'sai'} do jogo: ${whom(out)}.`,
      },
    allOut && !over && REPRIEVE,
    noneSurvived && {
      en: `Everyone ran out of lives at once, so the game goes to whoever is least far below zero: ${whom(view.living)}.`,
      pt: `Todos ficaram sem vidas de uma vez, então vence quem ficou menos abaixo de zero: ${whom(view.living)}.`,
    },
    over &&
      view.rules.points && {
        en: 'That was the last hand, and the fewest points win.',
        pt: 'Foi a última mão, e vence quem tem menos pontos.',
      },
  ];
  const columns = event.points
    ? { en: ['bid', 'took', 'got', 'points'], pt: ['palpite', 'fez', 'somou', 'pontos'] }
    : { en: ['bid', 'took', 'lost', 'lives'], pt: ['palpite', 'fez', 'perdeu', 'vidas'] };
  return {
    title: t({ en: `End of hand ${before.handNumber}`, pt: `Fim da mão ${before.handNumber}` }),
    columns: t(columns),
    rows,
    notes: notes.flatMap((texts) => (texts ? t(texts) : [])),
  };
}
