import type { Texts } from '../../core/language.js';

/** A failure that a user can mend. It names the cause and the cure, and needs no stack trace. */
export class NodeError extends Error {
  /** For the screen. `message` is the English, which programs read. */
  readonly texts: Texts;
  /** `usage`: a flag or the config is wrong. `machine`: a port, a file or the disk is. */
  readonly blame: 'usage' | 'machine';

  constructor(texts: Texts, blame: 'usage' | 'machine' = 'machine') {
    super(texts.en);
    this.texts = texts;
    this.name = 'NodeError';
    this.blame = blame;
  }
}

/** The system's name for a failure, such as `ENOSPC`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** An empty folder would not do for a game under way, whose keys are in this one. */
const ELSEWHERE = {
  en: 'choose another place with --state-dir (to resume a game, first copy this folder there)',
  pt: 'escolha outro local com --state-dir (para retomar um jogo, copie antes esta pasta para lá)',
};

const DISK_FAULTS: Record<string, Texts> = {
  ENOSPC: { en: 'the disk is full. Free some space', pt: 'o disco está cheio. Libere espaço' },
  EDQUOT: { en: 'your disk quota is used up. Free some space', pt: 'sua cota de disco acabou. Libere espaço' },
  EFBIG: {
    en: 'the file has reached its size limit. Raise the limit',
    pt: 'o arquivo chegou ao limite de tamanho. Aumente o limite',
  },
  EROFS: {
    en: `the disk is read-only. Make it writable, or ${ELSEWHERE.en}`,
    pt: `o disco é somente leitura. Permita a gravação ou ${ELSEWHERE.pt}`,
  },
  EACCES: {
    en: `permission denied. Change its permissions, or ${ELSEWHERE.en}`,
    pt: `permissão negada. Mude as permissões ou ${ELSEWHERE.pt}`,
  },
  ENOTDIR: {
    en: 'a file stands where a directory is needed. Choose another place with --state-dir',
    pt: 'há um arquivo onde deveria haver uma pasta. Escolha outro local com --state-dir',
  },
  EEXIST: {
    en: 'a file is in the way. Choose another place with --state-dir',
    pt: 'há um arquivo no caminho. Escolha outro local com --state-dir',
  },
};

/** Puts a failed write in words. Anything that is not the system's failure comes back as it is. */
export function diskError(path: string, error: unknown): unknown {
  const code = errorCode(error);
  if (code === undefined) return error;
  const fault = DISK_FAULTS[code === 'EPERM' ? 'EACCES' : code] ?? {
    en: `${code}. Check the disk, or ${ELSEWHERE.en}`,
    pt: `${code}. Verifique o disco ou ${ELSEWHERE.pt}`,
  };
  return new NodeError({
    en: `Cannot write to ${path}: ${fault.en}, then run the command again.`,
    pt: `Não foi possível gravar em ${path}: ${fault.pt} e rode o comando de novo.`,
  });
}
