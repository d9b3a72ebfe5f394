import { type ReactElement, type ReactNode, useState } from 'react';
import { type LinkScene, MAX_TEXT_LENGTH, type NodeScene, type Scene, TOKEN_FAULTS } from '../common/scene.js';
import type { Lab } from './lab.js';
import { Act } from './shell.js';
import { FAULT_WORDS, STATE_WORDS } from './words.js';

const LOSSES = [0, 0.1, 0.3, 0.5, 0.8];
const DELAYS_MS = [0, 20, 100, 300, 1200];
/** The many cuts of a large partition are mended together. */
const MOST_CUTS_LISTED = 8;

export function TokenFaults({ voice: { t }, send }: Lab): ReactElement {
  return (
    <div className="faults">
      {TOKEN_FAULTS.map((fault) => (
        <Act key={fault} className="danger" onPress={() => send({ type: 'strike', fault })}>
          {t(FAULT_WORDS[fault])}
        </Act>
      ))}
    </div>
  );
}

export function Nodes({ scene, voice: { t }, send, children }: Lab & { children: ReactNode }): ReactElement {
  const [kill, restart] = [t({ en: 'Kill', pt: 'Matar' }), t({ en: 'Restart', pt: 'Reiniciar' })];
  return (
    <div className="stack">
      {children}
      {scene.nodes.map(({ id, name, state, port, pid }) => (
        <div key={id} className="row process">
          <p>
            <strong>{name}</strong> {t(STATE_WORDS[state])}{' '}
            <span className="hint">
              {port > 0 && `UDP ${port}`}
              {pid !== null && ` · pid ${pid}`}
            </span>
          </p>
          <Act
            className="danger"
            aria-label={`${kill} ${name}`}
            disabled={state === 'down' || state === 'unseen' || state === 'over'}
            onPress={() => send({ type: 'kill', seat: id })}
          >
            {kill}
          </Act>
          {scene.owned && (
            <Act
              className="good"
              aria-label={`${restart} ${name}`}
              disabled={state !== 'down'}
              onPress={() => send({ type: 'restart', seat: id })}
            >
              {restart}
            </Act>
          )}
        </div>
      ))}
      {scene.owned ? (
        <div className="row">
          <Act onPress={() => send({ type: 'new-game' })}>{t({ en: 'New game', pt: 'Novo jogo' })}</Act>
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

/** The links of the ring, and any other that has a fault on it. */
function linksToList({ members, nodes, links }: Scene): LinkScene['ends'][] {
  const seats = members.length > 1 ? members : nodes.map(({ id }) => id);
  const ring = seats.map((seat, at) => [seat, seats[(at + 1) % seats.length] ?? seat] as const);
  const fewCuts = links.filter(({ cut }) => cut).length <= MOST_CUTS_LISTED;
  const faulty = links.filter(({ loss, delayMs }) => fewCuts || loss + delayMs > 0).map(({ ends }) => ends);
  const all = [...ring, ...faulty];
  return all.filter(([a, b], at) => all.findIndex((other) => other.includes(a) && other.includes(b)) === at);
}

export function Network(lab: Lab): ReactElement {
  const { scene, voice, send } = lab;
  const { t } = voice;
  const [side, setSide] = useState<number[]>([]);
  return (
    <div className="stack">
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
        <Act
          className="danger"
          disabled={side.length === 0 || side.length === scene.nodes.length}
          onPress={() => send({ type: 'partition', side })}
        >
          {t({ en: 'Partition', pt: 'Particionar' })}
        </Act>
        <Act className="good" disabled={scene.links.length === 0} onPress={() => send({ type: 'heal' })}>
          {t({ en: 'Heal all', pt: 'Consertar tudo' })}
        </Act>
      </div>
      {linksToList(scene).map((ends) => (
        <LinkRow key={ends.join()} {...lab} ends={ends} />
      ))}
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
      <Act className={link?.cut ? 'good' : 'danger'} onPress={() => change({ cut: !link?.cut })}>
        {link?.cut ? t({ en: 'Mend', pt: 'Religar' }) : t({ en: 'Cut', pt: 'Cortar' })}
      </Act>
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
