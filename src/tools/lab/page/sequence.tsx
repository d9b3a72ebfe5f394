import { type ReactElement, useState } from 'react';
import { sequenceSvg } from '../../figures/sequence.js';
import type { Evidence } from '../common/scene.js';
import { Diagram } from './diagram.js';
import { download, type Lab } from './lab.js';
import { frameWords, sequenceOf } from './rows.js';
import { Act } from './shell.js';
import { clockTime, repairWords } from './words.js';

/** The latest frames, or those of one incident. */
export function Sequence(props: Lab & { evidence: Evidence | null; onLive(): void }): ReactElement {
  const { scene, voice, send, saveTable, evidence, onLive } = props;
  const { t, name } = voice;
  const [all, setAll] = useState(false);
  const lines = (evidence ?? scene)[all ? 'frames' : 'sequence'];
  const sequence = sequenceOf(lines, scene.nodes, voice, evidence?.at);
  const keys = lines.map((line) =>
    'gap' in line
      ? { id: line.id }
      : { id: line.id, name: `${name(line.from)} → ${name(line.to)}: ${frameWords(line, voice)}` },
  );
  const file = evidence ? `anel-fault-${Math.round(evidence.at)}` : 'anel-sequence';
  return (
    <div className="sequence">
      {evidence && (
        <div className="row incident">
          <p>
            <time>{clockTime(evidence.at)}</time> <strong>{t(evidence.text)}</strong> {repairWords(evidence, voice)}
          </p>
          <Act onPress={onLive}>{t({ en: 'Back to now', pt: 'Voltar ao agora' })}</Act>
        </div>
      )}
      <Diagram
        key={evidence?.id}
        sequence={sequence}
        keys={keys}
        label={t({ en: 'Frames', pt: 'Quadros' })}
        fromTop={evidence !== null}
        onChoose={(id) => send({ type: 'inspect', id })}
      />
      <div className="row">
        <label className="check">
          <input type="checkbox" checked={all} onChange={({ target }) => setAll(target.checked)} />
          {t({ en: 'Every frame', pt: 'Todos os quadros' })}
        </label>
        <Act onPress={() => download(`${file}.svg`, 'image/svg+xml', sequenceSvg(sequence))}>
          {t({ en: 'Export SVG', pt: 'Exportar SVG' })}
        </Act>
        <Act onPress={() => saveTable('frames', evidence ? { file, incident: evidence.id } : undefined)}>
          {t({ en: 'Export CSV', pt: 'Exportar CSV' })}
        </Act>
      </div>
    </div>
  );
}
