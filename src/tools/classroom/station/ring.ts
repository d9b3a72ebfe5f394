import { UsageError } from '../../../hosting/process/failure.js';
import { chooseDialect, type Dialect, type DialectFlags } from '../text/dialect.js';

/** Which of the two classroom rings the flags name: a dialect of the text ring, or the game ring. */
export function chooseRing(flags: DialectFlags): Dialect | 'fodinha' {
  const chosen = flags.dialect === 'fodinha' ? flags.dialect : chooseDialect(flags);
  if (chosen === 'fodinha' || !('fault' in chosen)) return chosen;
  throw new UsageError(chosen.fault);
}

/** Refuses a flag that only the other ring has, since ignoring it would mislead. */
export function refuseForeignFlags(
  ring: Dialect | 'fodinha',
  flags: object,
  only: Record<'text' | 'game', string[]>,
): void {
  const foreign = ring === 'fodinha' ? ['token', 'frame', 'statuses', 'everyone', ...only.text] : only.game;
  const [given] = Object.entries(flags).find(([name, value]) => foreign.includes(name) && value !== undefined) ?? [];
  if (given === undefined) return;
  throw new UsageError(
    ring === 'fodinha'
      ? {
          en: `--${given} is for the text ring, not for --dialect fodinha.`,
          pt: `--${given} é do anel de texto, e não de --dialect fodinha.`,
        }
      : {
          en: `--${given} is for the game ring. Add --dialect fodinha.`,
          pt: `--${given} é do anel do jogo. Acrescente --dialect fodinha.`,
        },
  );
}
