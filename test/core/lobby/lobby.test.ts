import { describe, expect, test } from 'vitest';
import { MAX_PEOPLE } from '../../../src/core/lobby/records.js';
import { scoreOf } from '../../../src/core/lobby/score.js';
import { gameNamed } from '../../../src/games/catalog.js';
import { type Computer, Party, rulesOf } from './party.js';

const namesAt = ({ view }: Computer) => view.chairs.map(({ name }) => name);
const lastSeats = ({ games }: Party) => games.at(-1)?.match.seats.map(({ name, bot }) => (bot ? `(${name})` : name));
const YES = { type: 'ready', on: true } as const;
const NOT_YET = { type: 'ready', on: false } as const;

function gathered(count: number, game = 'fodinha', party = new Party()) {
  const host = party.host('Ana', game);
  const others = ['Bia', 'Caio', 'Davi', 'Eva'].slice(0, count - 1).map((name) => {
    const computer = party.join(name, host);
    party.until('an arrival', () => computer.lobby?.situation);
    return computer;
  });
  const all = [host, ...others];
  for (const computer of all) computer.eager = false;
  party.wait(200);
  return { party, all };
}

test('the host orders the seats and so the teams, sets a rule, and bots fill the rest', () => {
  const {
    party,
    all: [ana, bia],
  } = gathered(3, 'fodinha');
  expect(bia.wish({ type: 'game', game: 'truco-paulista' })).toBe('not_host');
  expect([ana.wish({ type: 'game', game: 'chess' }), ana.wish({ type: 'game', game: 'truco-paulista' })]).toEqual([
    'no_such_game',
    undefined,
  ]);
  expect([
    ana.wish({ type: 'rule', key: 'target', value: 0 }),
    ana.wish({ type: 'rule', key: 'target', value: 6 }),
  ]).toEqual(['no_such_rule', undefined]);
  ana.wish({ type: 'move', name: 'bia', to: 2 });
  expect([ana.wish({ type: 'bot', add: true }), ana.wish({ type: 'bot', add: false })]).toEqual([
    'no_free_seat',
    'no_bot',
  ]);
  party.wait(1000);
  expect(bia.view.chairs.map(({ name, team }) => `${name} ${team}`)).toEqual(['Ana 1', 'Caio 2', 'Bia 1', 'Bot 1 2']);
  expect(party.games).toEqual([]);
  ana.wish(YES);
  party.until('a game', () => party.games[0]);
  expect([lastSeats(party), party.games[0]?.match.rules.target]).toEqual([['Ana', 'Caio', 'Bia', '(Bot 1)'], 6]);
});

test('the next game waits for every yes, follows the last one at once, and has the latecomer who watched', () => {
  const {
    party,
    all: [ana, bia],
  } = gathered(2);
  ana.wish(YES);
  party.until('a game', () => party.games[0]);
  const late = party.join('Caio', bia);
  party.until('watching', () => late.lobby?.duty?.kind === 'watch');
  party.until('a result', () => late.view.results[0]);
  ana.wish(YES);
  party.wait(10_000);
  expect([party.games.length, late.view.awaited]).toEqual([1, ['Bia']]);
  bia.wish(YES);
  expect(party.until('a second game', () => party.games[1])).toBeLessThan(300);
  expect(lastSeats(party)).toEqual(['Ana', 'Bia', 'Caio']);
});

test('in a game for two, whoever watched plays next, and the host may start without someone undecided', () => {
  const {
    party,
    all: [ana, bia, caio],
  } = gathered(3, 'pandemic-chess');
  ana.wish(YES);
  party.until('a result', () => caio.view.results[0] && ana.view.phase === 'gathering');
  expect(lastSeats(party)).toEqual(['Ana', 'Bia']);
  for (const computer of [ana, bia]) computer.wish(YES);
  party.until('a second result', () => ana.view.results[1] && ana.view.phase === 'gathering');
  expect(lastSeats(party)).toEqual(['Ana', 'Caio']);
  ana.wish({ type: 'start' });
  party.until('a third game', () => party.games[2]);
  expect(lastSeats(party)).toEqual(['Ana', 'Bia']);
});

test('a host that vanishes in the lobby is replaced by the next seat, and takes its place again on its return', () => {
  const {
    party,
    all: [ana, bia, caio],
  } = gathered(3);
  ana.crash();
  expect(party.until('a new host', () => caio.view.host === 'Bia')).toBeLessThan(6000);
  party.wait(10_000);
  expect([party.games, caio.view.awaited]).toEqual([[], ['Bia']]);
  bia.wish(YES);
  party.until('a game', () => party.games[0]);
  expect([caio.view.formerHost, lastSeats(party)]).toEqual(['Ana', ['Bia', 'Caio']]);
  ana.start();
  party.until('the old host', () => bia.view.host === 'Ana' && ana.view.results.length === 1);
});

test.for<[string, number, (all: Computer[]) => unknown]>([
  ['the host has left', 3, ([ana]) => ana.wish({ type: 'leave' })],
  ['the others have fallen silent', 3, ([ana, bia]) => [ana.crash(), bia.crash()]],
  ['the last to say yes has fallen silent', 3, ([ana, bia]) => [bia.wish(NOT_YET), ana.wish(YES), bia.crash()]],
  ['the only company has left', 2, ([ana, bia]) => [bia.wish(NOT_YET), ana.wish(YES), bia.wish({ type: 'leave' })]],
])('no game starts only because %s', ([, count, lose]) => {
  const { party, all } = gathered(count);
  lose(all);
  party.wait(20_000);
  const host = all.find(({ lobby, name }) => lobby?.view()?.host === name);
  expect([party.games, host?.view.awaited]).toEqual([[], [host?.name]]);
  host?.wish(YES);
  party.until('a game', () => party.games[0]);
});

test('the game starts when the last to be asked leaves, and others are still there', () => {
  const {
    party,
    all: [ana, bia],
  } = gathered(3);
  bia.wish(NOT_YET);
  party.wait(200);
  ana.wish(YES);
  bia.wish({ type: 'leave' });
  party.until('a game', () => party.games[0]);
  expect(lastSeats(party)).toEqual(['Ana', 'Caio']);
});

test('a look at another game keeps the house rules', () => {
  const [ana] = gathered(2).all;
  ana.wish({ type: 'rule', key: 'lives', value: 1 });
  for (const game of ['truco-paulista', 'fodinha']) ana.wish({ type: 'game', game });
  expect(ana.view.rules.find(({ key }) => key === 'lives')?.value).toBe(1);
});

test('whoever comes back with their name in another case has their score under it', () => {
  const {
    party,
    all: [ana, bia],
  } = gathered(2);
  ana.wish(YES);
  party.until('a result', () => bia.view.results[0] && ana.view.phase === 'gathering');
  bia.wish({ type: 'leave' });
  party.wait(200);
  party.join('BIA', ana);
  party.until('the return', () => namesAt(ana).includes('BIA'));
  expect(ana.view.score.map(({ name }) => name).sort()).toEqual(['Ana', 'BIA']);
});

test('a machine that crashes in a game and comes back at a new address has its seat, and the chat that it missed', () => {
  const {
    party,
    all: [ana, bia],
  } = gathered(3);
  party.gameMs = 60_000;
  ana.wish(YES);
  party.until('a game', () => bia.view.phase === 'playing');
  party.wait(500);
  bia.crash();
  ana.wish({ type: 'say', text: 'Cadê a Bia?' });
  party.wait(10_000);
  bia.at = 99;
  expect(bia.start().duty).toEqual({ kind: 'play', match: party.games[0]?.match });
  party.until('the new address', () => ana.lobby?.addressOf(bia.id) === '10.0.0.99 20000' && bia.view.chat.length > 0);
  expect(bia.view.chat).toMatchObject([{ name: 'Ana', text: 'Cadê a Bia?' }]);
});

test('a match is called again without a machine that dies before its ring has formed', () => {
  const {
    party,
    all: [ana, , caio],
  } = gathered(3);
  ana.wish(YES);
  party.until('a call', () => ana.lobby?.duty);
  caio.crash();
  party.until('a game', () => party.games[0]);
  expect(lastSeats(party)).toEqual(['Ana', 'Bia']);
});

test('a cut link and one that drops large datagrams are named, and a machine that has died is not taken for either', () => {
  const {
    party,
    all: [ana, bia, caio, davi],
  } = gathered(4);
  davi.crash();
  for (let waited = 0; waited < 8000; waited += 100) {
    party.wait(100);
    expect(ana.view.faults).toEqual([]);
  }
  party.network.cut([[bia.at, caio.at]]);
  party.network.trouble([[party.computers.length, ana.at]], { drops: ({ length }) => length > 1000 });
  party.join('Eva', ana);
  party.wait(6000);
  const faults = ana.view.faults.map(({ from, to, kind, port }) => `${kind} ${from} ${to} ${port}`);
  expect(faults.sort()).toEqual(['cut Bia Caio 20000', 'narrow Eva Ana undefined']);
  expect(namesAt(caio)).toContain('Bia');
});

describe('the door', () => {
  test('refuses a name that is taken, however it is typed, and the thirteenth person', () => {
    const party = new Party();
    const ana = party.host('Ana');
    const twin = party.join('ＡNA', ana);
    const crowd = Array.from({ length: MAX_PEOPLE }, (_, number) => party.join(`P${number}`, ana));
    party.wait(500);
    const refusals = [twin, ...crowd].flatMap(({ joiner }) =>
      joiner?.verdict && 'refused' in joiner.verdict ? joiner.verdict.refused : [],
    );
    expect([refusals, ana.view.chairs.length]).toEqual([['name_taken', 'full'], MAX_PEOPLE]);
  });

  test('leaves one of two who came in at different doors under one name', () => {
    const {
      party,
      all: [ana, bia],
    } = gathered(2);
    const twins = [party.join('Caio', ana), party.join('Caio', bia)];
    party.wait(2000);
    const seated = twins.filter(({ lobby }) => lobby && !lobby.isOusted('Caio'));
    expect([seated.length, namesAt(ana)]).toEqual([1, ['Ana', 'Bia', 'Caio']]);
  });

  test('makes the host wait for a newcomer whom another has let in, until that one has had the time to speak', () => {
    const {
      party,
      all: [ana, bia],
    } = gathered(2);
    const caio = party.join('Caio', bia);
    // Its machine never gets further than the knock.
    caio.step = () => {};
    party.until('the news', () => namesAt(ana).includes('Caio'));
    ana.wish(YES);
    party.wait(4000);
    expect([ana.view.awaited, party.games]).toEqual([['Caio'], []]);
    party.until('the question', () => ana.view.awaited.join() === 'Ana', 3000);
    ana.wish(YES);
    party.until('a game', () => party.games[0], 3000);
    expect(lastSeats(party)).toEqual(['Ana', 'Bia']);
  });

  test('judges five wrong codes from one machine and then one in five seconds, and meanwhile lets another in', () => {
    const party = new Party();
    const ana = party.host('Ana');
    const guesser = party.join('Zé', ana, '0000-0000');
    let judged = 0;
    while (party.agenda.now < 20_050) {
      party.wait(10);
      if (guesser.joiner?.progressAt(ana.address) === 'wrong_code')
        guesser.knock(ana, `0000-${String(++judged).padStart(4, '0')}`);
    }
    const bia = party.join('Bia', ana);
    party.until('an arrival', () => bia.lobby, 100);
    expect([judged >= 8 && judged <= 9, guesser.lobby, namesAt(ana)]).toEqual([true, undefined, ['Ana', 'Bia']]);
  });

  test('sends no name, chat or code in the clear', () => {
    const {
      party,
      all: [ana],
    } = gathered(2);
    ana.wish({ type: 'say', text: 'segredo' });
    party.wait(1000);
    expect(Buffer.concat(party.sent).toString('latin1')).not.toMatch(/"Ana|"Bia|segredo|4829|fodinha/);
  });
});

describe('a table from a config', () => {
  const seats = ['Ana', 'Bia', 'Caio', 'Davi'].map((name, at) => ({ id: 10 + at, name }));
  const config = { game: 'fodinha', rules: rulesOf('fodinha'), dealing: 'fair' as const, seats, dealer: 10 };

  test('does without a seat only if a majority is there and every person agrees', () => {
    const party = new Party(1, {}, config);
    const [ana, bia] = [party.sit('Ana', 'script'), party.sit('Bia')];
    party.wait(1000);
    expect([ana.view.host, ana.lobby?.duty]).toEqual(['Bia', { kind: 'configured' }]);
    expect([bia.wish({ type: 'without', seats: 'bot' }), bia.wish({ type: 'start' })]).toEqual([
      'no_majority',
      'seats_absent',
    ]);
    const caio = party.sit('Caio');
    party.wait(1000);
    bia.wish({ type: 'without', seats: 'out' });
    party.wait(5000);
    expect([party.games, ana.view.motion]).toEqual([[], { names: ['Davi'], seats: 'out', undecided: ['Caio'] }]);
    caio.wish({ type: 'agree', on: false });
    party.wait(1000);
    expect([party.games, bia.view.motion]).toEqual([[], undefined]);
    bia.wish({ type: 'without', seats: 'bot' });
    party.wait(1000);
    caio.wish({ type: 'agree', on: true });
    party.until('a game', () => party.games[0]);
    expect(party.games[0]?.match.seats.at(-1)).toEqual({ id: 13, name: 'Davi', machine: 'seat-11', bot: true });

    const davi = party.sit('Davi');
    party.until('watching', () => davi.lobby?.duty?.kind === 'watch');
    party.until('the game of the config', () =>
      party.computers.every(({ lobby }) => lobby?.duty?.kind === 'configured'),
    );
  });
});

test.for([1, 2, 3, 4, 5, 6, 7, 8])(
  'under loss, crashes, moves and partitions, everyone ends with the true score (seed %i)',
  (seed) => {
    const party = new Party(seed, { loss: 0.25, duplication: 0.05, corruption: 0.02, delayMs: 40, straggling: 0.01 });
    const { random, network, agenda } = party;
    const host = party.host('Ana', random.pick(['fodinha', 'truco-paulista', 'pandemic-chess']), 3);
    const all = [host, ...['Bia', 'Caio', 'Davi'].map((name) => party.join(name, host))];
    party.until('arrivals', () => all.every(({ lobby }) => lobby?.situation) && party.games[0]);
    const said: string[] = [];
    for (let round = 0; round < 10; round++) {
      const victim = random.pick(all);
      const text = `line ${round}`;
      if (victim.lobby && victim.wish({ type: 'say', text }) === undefined) said.push(text);
      const links = all.flatMap((other) => [[victim.at, other.at] as const, [other.at, victim.at] as const]);
      if (random.below(3) === 0) agenda.after(random.below(9000), network.cut(links));
      else if (victim.lobby) {
        victim.crash();
        if (random.below(2) === 0) victim.at = 100 + round;
        agenda.after(random.below(9000), () => victim.start());
      }
      party.wait(random.below(4000));
    }
    party.wait(9000);
    const played = party.games.length;
    party.until('another game', () => party.games.length > played);
    for (const computer of all) computer.eager = false;
    const truth = () =>
      party.games.map(({ match, winner }) => ({ ...match, match: match.id, winners: [winner], digest: '' }));
    const isSettled = ({ view }: Computer) =>
      view.phase === 'gathering' &&
      view.results.at(-1)?.number === party.games.length &&
      view.chat.length === said.length;
    party.until('agreement', () => all.every(isSettled));
    for (const { view } of all) {
      expect(view.score).toEqual(scoreOf(truth()));
      expect(view.chat.map(({ text }) => text).sort()).toEqual(said);
    }
    for (const { match } of party.games) {
      expect(gameNamed(match.game).seatCounts).toContain(new Set(match.seats.map(({ name }) => name)).size);
    }
  },
);
