import { type ReactElement, useState } from 'react';
import { type LinkScene, MAX_TEXT_LENGTH, type NodeScene, SPEEDS, TOKEN_FAULTS } from '../scene.js';
import type { Lab } from './lab.js';
import { FAULT_WORDS, SPEED_WORDS, STATE_WORDS } from './words.js';

const LOSSES = [0, 0.1, 0.3, 0.5, 0.8];
const DELAYS_MS = [0, 20, 100, 300, 1200];

export function SpeedControls({ scene, voice: { t }, send, mayControl }: Lab & { mayControl: boolean }): ReactElement {
  if (!mayControl) return <p className="speeds">{t(SPEED_WORDS[scene.speed])}</p>;
  return (
    <div className="speeds">
      <button type="button" className="step" onClick={() => send({ type: 'step' })}>
        {t({ en: 'One hop', pt: 'Um salto' })}
      </button>
      {SPEEDS.map((speed) => (
        <button
          type="button"
          key={speed}
          aria-pressed={scene.speed === speed}
          onClick={() => send({ type: 'speed', speed })}
        >
          {t(SPEED_WORDS[speed])}
        </button>
      ))}
    </div>
  );
}

export function TokenFaults({ voice: { t }, send }: Lab): ReactElement {
  return (
    <div className="faults">
      {TOKEN_FAULTS.map((fault) => (
        <button type="button" key={fault} className="danger" onClick={() => send({ type: 'strike', fault })}>
          {t(FAULT_WORDS[fault])}
        </button>
      ))}
    </div>
  );
}

export function Nodes({ scene, voice: { t }, send }: Lab): ReactElement {
  return (
    <div className="stack">
      {scene.nodes.map(({ id, name, state, port, pid }) => {
        const down = state === 'down' || state === 'unseen';
        const verb = down && scene.owned ? t({ en: 'Restart', pt: 'Reiniciar' }) : t({ en: 'Kill', pt: 'Matar' });
        return (
          <div key={id} className="row process">
            <p>
              <strong>{name}</strong> {t(STATE_WORDS[state])}{' '}
              <span className="hint">
                UDP {port}
                {pid !== null && ` · pid ${pid}`}
              </span>
            </p>
            <button
              type="button"
              className={down ? 'good' : 'danger'}
              aria-label={`${verb} ${name}`}
              disabled={down && !scene.owned}
              onClick={() => send({ type: down ? 'restart' : 'kill', seat: id })}
            >
              {verb}
            </button>
          </div>
        );
      })}
      {scene.owned ? (
        <div className="row">
          <button type="button" onClick={() => send({ type: 'new-game' })}>
            {t({ en: 'New game', pt: 'Novo jogo' })}
          </button>
        </div>
      ) : (
        <p className="hint">
          {t({
            en: 'These nodes were started elsewhere. A killed one comes back when its command is run again.',
            pt: 'Estes nós foram iniciados em outro lugar. Um nó morto volta quando seu comando roda de novo.',
          })}
        </p>
      )}
    </div>
  );
}

export function Network(lab: Lab): ReactElement {
  const { scene, voice, send } = lab;
  const { t } = voice;
  const [side, setSide] = useState<number[]>([]);
  const seats = scene.members.length > 1 ? scene.members : scene.nodes.map(({ id }) => id);
  const pairs = seats.map((seat, at): [number, number] => [seat, seats[(at + 1) % seats.length] ?? seat]);
  return (
    <div className="stack">
      {pairs.slice(0, seats.length === 2 ? 1 : undefined).map((ends) => (
        <LinkRow key={ends.join()} {...lab} ends={ends} />
      ))}
      <p className="hint">{t({ en: 'Tick one side of a partition:', pt: 'Marque um lado da partição:' })}</p>
      <div className="row">
        {scene.nodes.map(({ id, name }) => (
          <label key={id} className="check">
            <input
              type="checkbox"
              checked={side.includes(id)}
              onChange={({ target }) => setSide(target.checked ? [...side, id] : side.filter((seat) => seat !== id))}
            />
            {name}
          </label>
        ))}
        <button
          type="button"
          className="danger"
          disabled={side.length === 0 || side.length === scene.nodes.length}
          onClick={() => send({ type: 'partition', side })}
        >
          {t({ en: 'Partition', pt: 'Particionar' })}
        </button>
        <button
          type="button"
          className="good"
          disabled={scene.links.length === 0}
          onClick={() => send({ type: 'heal' })}
        >
          {t({ en: 'Heal all', pt: 'Consertar tudo' })}
        </button>
      </div>
    </div>
  );
}

function LinkRow({ scene, voice: { t, name }, send, ends: [a, b] }: Lab & Pick<LinkScene, 'ends'>): ReactElement {
  const link = scene.links.find(({ ends }) => ends.includes(a) && ends.includes(b));
  const change = (to: Partial<Omit<LinkScene, 'ends'>>): void => send({ type: 'link', a, b, change: to });
  return (
    <fieldset className="row link" aria-label={`${name(a)} – ${name(b)}`}>
      <strong>
        {name(a)} – {name(b)}
      </strong>
      <label>
        {t({ en: 'loss', pt: 'perda' })}
        <select value={link?.loss ?? 0} onChange={({ target }) => change({ loss: Number(target.value) })}>
          {LOSSES.map((loss) => (
            <option key={loss} value={loss}>{`${loss * 100}%`}</option>
          ))}
        </select>
      </label>
      <label>
        {t({ en: 'delay', pt: 'atraso' })}
        <select value={link?.delayMs ?? 0} onChange={({ target }) => change({ delayMs: Number(target.value) })}>
          {DELAYS_MS.map((ms) => (
            <option key={ms} value={ms}>{`${ms} ms`}</option>
          ))}
        </select>
      </label>
      <button type="button" className={link?.cut ? 'good' : 'danger'} onClick={() => change({ cut: !link?.cut })}>
        {link?.cut ? t({ en: 'Mend', pt: 'Religar' }) : t({ en: 'Cut', pt: 'Cortar' })}
      </button>
    </fieldset>
  );
}

export function TextForm({ scene, voice: { t }, send }: Lab): ReactElement {
  const [chosen, setChosen] = useState<{ from?: number; to?: number }>({});
  const [text, setText] = useState('');
  const senders = scene.nodes.filter(
    ({ id, state }) => scene.members.includes(id) && state !== 'down' && state !== 'unseen',
  );
  const from = (senders.find(({ id }) => id === chosen.from) ?? senders[0])?.id;
  const others = senders.filter(({ id }) => id !== from);
  const to = others.find(({ id }) => id === chosen.to)?.id ?? null;
  const option = ({ id, name }: NodeScene): ReactElement => (
    <option key={id} value={id}>
      {name}
    </option>
  );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (from !== undefined) send({ type: 'say', from, to, text });
        setText('');
      }}
    >
      <div className="row">
        <label>
          {t({ en: 'From', pt: 'De' })}
          <select
            name="from"
            value={from}
            onChange={({ target }) => setChosen({ ...chosen, from: Number(target.value) })}
          >
            {senders.map(option)}
          </select>
        </label>
        <label>
          {t({ en: 'To', pt: 'Para' })}
          <select
            name="to"
            value={to ?? -1}
            onChange={({ target }) => setChosen({ ...chosen, to: Number(target.value) })}
          >
            <option value={-1}>{t({ en: 'everyone', pt: 'todos' })}</option>
            {others.map(option)}
          </select>
        </label>
      </div>
      <div className="row">
        <input
          type="text"
          aria-label={t({ en: 'Text to send', pt: 'Texto a enviar' })}
          placeholder={t({ en: 'Hello, ring', pt: 'Olá, anel' })}
          maxLength={MAX_TEXT_LENGTH}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button type="submit" className="good" disabled={text.trim() === '' || from === undefined}>
          {t({ en: 'Send', pt: 'Enviar' })}
        </button>
      </div>
      <p className="hint">
        {t({
          en: 'The text waits for the token, and rides it past every node. Its return to the sender is the confirmation.',
          pt: 'O texto espera o token e passa com ele por todos os nós. A volta ao remetente é a confirmação.',
        })}
      </p>
    </form>
  );
}
