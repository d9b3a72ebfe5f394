import { refuse } from './error.js';
import { childOf, field, type Group, group, isBlank, scalar, withField } from './item.js';
import { fold } from './spelling.js';

/** What the command line and the environment say over the file. */
export interface Overrides {
  game?: string;
  /** Each KEY=VALUE. */
  rules?: readonly string[];
  dealing?: string;
  grace?: string | number;
  /** Each KEY=VALUE. */
  timings?: readonly string[];
  /** An empty one counts as not given, as an empty environment variable usually does. */
  secret?: string;
}

/** `root` as if the overrides had been written in it, each with its flag as its place. */
export function applyOverrides(root: Group, overrides: Overrides): Group {
  let merged = root;
  for (const key of ['game', 'dealing', 'grace'] as const) {
    const value = overrides[key];
    if (value === undefined) continue;
    const item = scalar(`--${key}`, value);
    if (isBlank(item)) {
      refuse(item.place, {
        en: 'the value is missing. Give one, or leave the flag out.',
        pt: 'falta o valor. Dê um ou tire a opção.',
      });
    }
    merged = withField(merged, field(key, item));
  }
  if (overrides.secret) merged = withField(merged, field('secret', scalar('ANEL_SECRET', overrides.secret)));
  for (const pair of overrides.rules ?? []) merged = withPair(merged, 'rules', '--rule', pair);
  for (const pair of overrides.timings ?? []) merged = withPair(merged, 'timings', '--timing', pair);
  return merged;
}

function withPair(root: Group, section: string, flag: string, pair: string): Group {
  const [, key, value] = /^([^=]+)=(.*\S.*)$/.exec(pair) ?? [];
  if (!key || !value) {
    refuse(flag, {
      en: `a key or its value is missing. Write ${flag} KEY=VALUE, with no spaces.`,
      pt: `falta a chave ou o valor. Escreva ${flag} CHAVE=VALOR, sem espaços.`,
    });
  }
  const added = field(key, scalar(flag, value));
  const written = childOf(root, section);
  if (!written || isBlank(written)) return withField(root, field(section, group(flag, [added])));
  // A malformed or repeated section stays as it is, to be refused with the rest of the file.
  const fields = root.fields.map((one) =>
    fold(one.key) === section && one.item.kind === 'group' ? { ...one, item: withField(one.item, added) } : one,
  );
  return group(root.place, fields);
}
