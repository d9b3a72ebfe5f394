import type { ReactElement } from 'react';
import type { Texts } from '../../../ui/words/voice.js';
import { COUNTED, EXPORTS, type Export } from '../common/scene.js';
import type { Lab } from './lab.js';
import { Act } from './shell.js';
import { COUNTER_WORDS } from './words.js';

const EXPORT_WORDS: Readonly<Record<Export, Texts>> = {
  frames: { en: 'Frames as CSV', pt: 'Quadros em CSV' },
  counters: { en: 'Counters as CSV', pt: 'Contadores em CSV' },
  news: { en: 'Events as CSV', pt: 'Eventos em CSV' },
};

export function Totals({ scene, voice: { t } }: Lab): ReactElement {
  return (
    <dl className="totals">
      {COUNTED.map((key) => (
        <div key={key}>
          <dt>{t(COUNTER_WORDS[key])}</dt>
          <dd data-counter={key}>{scene.totals[key]}</dd>
        </div>
      ))}
    </dl>
  );
}

export function CounterTable({ scene, voice: { t }, saveTable }: Lab): ReactElement {
  return (
    <div className="stack">
      <table>
        <thead>
          <tr>
            <td />
            {COUNTED.map((key) => (
              <th key={key} scope="col">
                {t(COUNTER_WORDS[key])}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {scene.nodes.map(({ id, name, counters }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              {COUNTED.map((key) => (
                <td key={key}>{counters[key]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="row">
        {EXPORTS.map((table) => (
          <Act key={table} onPress={() => saveTable(table)}>
            {t(EXPORT_WORDS[table])}
          </Act>
        ))}
      </div>
    </div>
  );
}
