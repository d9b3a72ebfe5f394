/** Whether a node may have forgotten something that it wrote. If so it must not vote, or the game could fork. */

import { existsSync, statSync } from 'node:fs';
import type { Texts } from '../../core/language.js';
import { currentBoot, sameBoot } from './boot.js';
import type { GameFiles } from './layout.js';
import { FULL_BYTES } from './lines.js';
import type { Journal } from './reader.js';
import { readWatermark, stampOf } from './watermark.js';

/** The first sign of loss, as words that follow the journal's name. `journal` has been read to its end. */
export function signOfLoss(files: GameFiles, journal: Journal | undefined): Texts | undefined {
  const watermark = readWatermark(files);
  if (!journal) {
    const written = watermark !== 'none' || existsSync(files.journal);
    return written
      ? { en: 'is gone, or holds no whole line', pt: 'sumiu ou não tem nenhuma linha inteira' }
      : undefined;
  }
  const { brokenAt, leftOpenIn } = journal;
  const { size } = statSync(files.journal);
  if (brokenAt !== undefined) {
    return {
      en: `is cut short or damaged at line ${brokenAt} (what follows that is kept in ${files.damaged})`,
      pt: `está cortado ou danificado na linha ${brokenAt} (o que vem dali em diante fica em ${files.damaged})`,
    };
  }
  if (size >= FULL_BYTES) return { en: 'is full, and may lack its end', pt: 'está cheio, e pode faltar o fim' };
  if (leftOpenIn !== undefined && !sameBoot(leftOpenIn, currentBoot())) {
    return { en: 'was open when the machine restarted', pt: 'estava aberto quando a máquina reiniciou' };
  }
  if (watermark === 'none') return undefined;
  if (watermark === 'damaged') return { en: 'has a damaged watermark', pt: 'está com a marca de nível danificada' };
  if (size < watermark.bytes) return { en: 'is shorter than it was', pt: 'está mais curto do que era' };
  if (watermark.stamp === stampOf(files)) return undefined;
  return { en: 'was copied here, and may be an old copy', pt: 'foi copiado para cá, e pode ser uma cópia antiga' };
}

export function lossNotice(path: string, sign: Texts): Texts {
  return {
    en: `The journal ${path} ${sign.en}. The seat resumes and catches up from the others, with no vote until a ring takes it in: that needs a majority without it, or every node.`,
    pt: `O diário ${path} ${sign.pt}. O lugar é retomado e se atualiza com os outros, sem voto até entrar em um anel: para isso é preciso haver maioria sem ele, ou todos os nós.`,
  };
}
