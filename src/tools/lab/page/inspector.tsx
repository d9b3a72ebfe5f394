import type { ReactElement } from 'react';
import type { Inspection } from '../common/scene.js';
import type { Lab } from './lab.js';
import { FATE_WORDS, isMiss, KIND_WORDS } from './words.js';

/** The header's fields and their sizes, in order, as docs/protocol.md names them. */
const LAYOUT = {
  magic: 4,
  version: 1,
  kind: 1,
  part: 1,
  parts: 1,
  from: 2,
  to: 2,
  via: 2,
  game: 8,
  epoch: 4,
  proposer: 2,
  hop: 4,
  whole: 4,
  checksum: 4,
};

const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');
const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export function Inspector(props: Lab & { chosen: Inspection | null; onFollow(): void }): ReactElement {
  const { scene, voice, chosen, onFollow } = props;
  const { t, name } = voice;
  const inspection = chosen ?? scene.token;
  if (!inspection) return <p className="hint">{t({ en: 'No frame yet.', pt: 'Nenhum quadro ainda.' })}</p>;
  const { row, flipped, checksum } = inspection;
  const bytes = Uint8Array.from(atob(inspection.datagram), (letter) => letter.charCodeAt(0));

  function meaning(field: string, own: Uint8Array, value: number): string {
    if (field === 'magic') return text(own);
    if (field === 'kind') return row.kind;
    if (field === 'via' && row.via === null) return t({ en: 'none', pt: 'nenhum' });
    if (field === 'game') return t({ en: 'the game’s id', pt: 'o id do jogo' });
    if (field === 'whole') return value === 0 ? t({ en: 'one part', pt: 'uma parte' }) : 'CRC-32';
    if (field === 'checksum')
      return value === checksum
        ? t({ en: 'correct', pt: 'confere' })
        : `${t({ en: 'the bytes give', pt: 'os bytes dão' })} ${hex(checksum, 8)}`;
    return ['from', 'to', 'via', 'proposer'].includes(field) ? name(value) : String(value);
  }

  let offset = 0;
  const fields = Object.entries(LAYOUT).map(([field, size]) => {
    const own = bytes.subarray(offset, offset + size);
    const value = own.reduce((sum, byte) => sum * 256 + byte, 0);
    offset += size;
    return (
      <div key={field} className={field === 'checksum' && value !== checksum ? 'miss' : ''} data-field={field}>
        <dt>
          <small>{offset - size}</small> {field}
        </dt>
        <dd>
          <code>{[...own].map((byte) => hex(byte, 2)).join(' ')}</code>
          <b>{meaning(field, own, value)}</b>
        </dd>
      </div>
    );
  });
  return (
    <div className="inspector">
      <div className="row">
        <p>
          <strong>{row.kind}</strong> {name(row.from)} → {name(row.to)}, {row.bytes} bytes,{' '}
          <span className={isMiss(row.fate) ? 'miss' : ''}>{t(FATE_WORDS[row.fate])}</span>.{' '}
          <span className="hint">{t(KIND_WORDS[row.kind])}</span>
        </p>
        {chosen && (
          <button type="button" onClick={onFollow}>
            {t({ en: 'Follow the token', pt: 'Seguir o token' })}
          </button>
        )}
      </div>
      <dl>{fields}</dl>
      {row.bytes > bytes.length && (
        <p className="hint">
          {t({ en: 'This is the frame’s last datagram.', pt: 'Este é o último datagrama do quadro.' })}
        </p>
      )}
      <pre>
        {text(bytes.subarray(offset, flipped ?? undefined))}
        {flipped !== null && <mark>{text(bytes.subarray(flipped, flipped + 1))}</mark>}
        {flipped !== null && text(bytes.subarray(flipped + 1))}
      </pre>
    </div>
  );
}
