import { type ReactElement, useState, useSyncExternalStore } from 'react';
import { usualSeats } from '../../../../core/table/game.js';
import type { Texts, Voice } from '../../../../ui/words/voice.js';
import { App } from '../../page/app.js';
import { Act } from '../../page/shell.js';
import { clockTime } from '../../page/words.js';
import { gameOf, LAB_GAMES, MAX_ACTIONS, MAX_LESSON_MS, type Setup } from '../../simulated/scenario.js';
import { TEXTS_ONLY } from '../../simulated/texts-only.js';
import type { Simulation } from './simulation.js';

const BAD_LINK: Texts = {
  en: 'This link’s scenario cannot be read: it was cut short, or is for another file. Here is a new ring instead.',
  pt: 'Não dá para ler o cenário deste link: ele foi cortado, ou é de outro arquivo. Eis um anel novo no lugar.',
};
const MOST_HOURS = MAX_LESSON_MS / 3_600_000;
const FULL: Texts = {
  en: `A scenario holds at most ${MOST_HOURS} hours and ${MAX_ACTIONS} actions. Go back, or start over under Nodes.`,
  pt: `Um cenário comporta até ${MOST_HOURS} horas e ${MAX_ACTIONS} ações. Volte, ou recomece em Nós.`,
};

interface Props {
  simulation: Simulation;
  voice: Voice;
}

export function SimulatedLab({ simulation, badLink }: { simulation: Simulation; badLink: boolean }): ReactElement {
  return (
    <App
      open={({ link, message }) => {
        simulation.start((heard) => {
          link('open');
          message(heard);
        });
        return (request) => simulation.ask(request);
      }}
      simulated={(voice) => ({
        back: (
          <button type="button" className="step" onClick={() => simulation.ask({ type: 'back' })}>
            {voice.t({ en: 'Back', pt: 'Voltar' })}
          </button>
        ),
        bar: <TimeBar simulation={simulation} voice={voice} badLink={badLink} />,
        setup: <SetupForm simulation={simulation} voice={voice} />,
      })}
    />
  );
}

function TimeBar({ simulation, voice: { t, count }, badLink }: Props & { badLink: boolean }): ReactElement {
  const { position } = useSyncExternalStore(simulation.watch, simulation.status);
  const { at, end, actionsAhead, progress, full } = position;
  const [copied, setCopied] = useState<Texts>();
  const [warned, setWarned] = useState(badLink);
  async function copy(): Promise<void> {
    const link = simulation.link();
    try {
      await navigator.clipboard.writeText(link);
      setCopied({ en: 'Copied', pt: 'Copiado' });
    } catch {
      setCopied({ en: 'Copy the address bar', pt: 'Copie o endereço' });
    }
    setTimeout(() => setCopied(undefined), 3000);
  }
  const ahead = count(actionsAhead, { en: ['later action', 'later actions'], pt: ['ação futura', 'ações futuras'] });
  return (
    <div className="row time-bar" aria-busy={progress !== null}>
      {(full || warned) && (
        <p role="alert" className="banner">
          {t(full ? FULL : BAD_LINK)} {!full && <Act onPress={() => setWarned(false)}>OK</Act>}
        </p>
      )}
      <strong className="simulated">{t({ en: 'Simulated network', pt: 'Rede simulada' })}</strong>
      <input
        type="range"
        aria-label={t({ en: 'The ring’s time', pt: 'O tempo do anel' })}
        max={end}
        value={at}
        onChange={({ target }) => simulation.ask({ type: 'seek', at: target.valueAsNumber })}
      />
      <time>
        {progress === null ? clockTime(at) : `${Math.floor(100 * progress)}% ${t({ en: 'replayed', pt: 'refeito' })}`}
      </time>
      {actionsAhead > 0 && (
        <Act onPress={() => simulation.ask({ type: 'forget' })}>
          {t({ en: `Forget ${ahead}`, pt: `Esquecer ${ahead}` })}
        </Act>
      )}
      <Act onPress={copy}>{t(copied ?? { en: 'Copy link', pt: 'Copiar link' })}</Act>
    </div>
  );
}

function SetupForm({ simulation, voice: { t } }: Props): ReactElement {
  const [running] = useState(simulation.status().setup);
  const [setup, setSetup] = useState(running);
  function choose(name: string): Setup {
    const game = gameOf({ game: name });
    const stations = game.seatCounts.includes(setup.stations) ? setup.stations : usualSeats(game);
    return { ...setup, game: name, stations, rules: name === running.game ? running.rules : {} };
  }
  return (
    <div className="row">
      <label>
        {t({ en: 'Game', pt: 'Jogo' })}
        <select value={setup.game} onChange={({ target }) => setSetup(choose(target.value))}>
          {LAB_GAMES.map(({ name }) => (
            <option key={name} value={name}>
              {name === TEXTS_ONLY.name ? t({ en: 'none: texts only', pt: 'nenhum: só textos' }) : name}
            </option>
          ))}
        </select>
      </label>
      <label>
        {t({ en: 'Stations', pt: 'Estações' })}
        <select
          value={setup.stations}
          onChange={({ target }) => setSetup({ ...setup, stations: Number(target.value) })}
        >
          {gameOf(setup).seatCounts.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
      </label>
      <Act onPress={() => simulation.startOver(setup)}>{t({ en: 'Start over', pt: 'Recomeçar' })}</Act>
      <p className="hint">{t({ en: 'The browser’s Back button undoes it.', pt: 'O Voltar do navegador desfaz.' })}</p>
    </div>
  );
}
