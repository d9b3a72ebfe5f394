import { type ReactElement, useEffect } from 'react';
import type { Incident } from '../common/scene.js';
import type { Lab } from './lab.js';
import { Act } from './shell.js';
import { clockTime, repairWords } from './words.js';

/** Every incident since the lab began, the newest first. */
export function Timeline(props: Lab & { incidents: readonly Incident[]; onIncident(id: number): void }): ReactElement {
  const { scene, voice, send, incidents, onIncident } = props;
  const { t } = voice;
  useEffect(() => void send({ type: 'timeline' }), [send, scene.timeline]);
  return (
    <div className="timeline">
      <div className="scroll incidents">
        {scene.timeline === 0 && (
          <p className="hint">
            {t({
              en: 'No fault yet. Each is kept here, with its frames from the fault to the repair.',
              pt: 'Nenhuma falha ainda. Cada uma fica aqui, com seus quadros, da falha ao reparo.',
            })}
          </p>
        )}
        {incidents.toReversed().map((incident) => (
          <p key={incident.id} className={incident.tone}>
            <button type="button" className="sentence" onClick={() => onIncident(incident.id)}>
              <time>{clockTime(incident.at)}</time> {t(incident.text)}{' '}
              <span className="hint">{repairWords(incident, voice)}</span>
            </button>
          </p>
        ))}
      </div>
      <SaveReport voice={voice} onPress={() => send({ type: 'lesson' })} />
    </div>
  );
}

export function SaveReport({ voice: { t }, onPress }: Pick<Lab, 'voice'> & { onPress(): void }): ReactElement {
  return (
    <div className="row">
      <Act className="good" onPress={onPress}>
        {t({ en: 'Save the report', pt: 'Salvar o relatório' })}
      </Act>
      <p className="hint">
        {t({ en: 'The whole lesson, as one page to print.', pt: 'A aula toda, em uma página para imprimir.' })}
      </p>
    </div>
  );
}
