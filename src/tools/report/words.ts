/** The fixed words of the report on a game. */

export const HEADINGS = {
  table: { en: 'The table', pt: 'A mesa' },
  rings: { en: 'The ring at each epoch', pt: 'O anel em cada época' },
  faults: { en: 'Faults and repairs', pt: 'Falhas e reparos' },
  game: { en: 'The game, message by message', pt: 'O jogo, mensagem por mensagem' },
  counts: { en: 'Messages by type and sender', pt: 'Mensagens por tipo e remetente' },
  result: { en: 'The result', pt: 'O resultado' },
};

export const COLUMNS = {
  began: { en: 'Began', pt: 'Início' },
  lasted: { en: 'Lasted', pt: 'Duração' },
  seats: { en: 'Seats', pt: 'Lugares' },
  rules: { en: 'Rules', pt: 'Regras' },
  journals: { en: 'From the journals of', pt: 'Dos diários de' },
  gameId: { en: 'Game id', pt: 'Id do jogo' },
  digest: { en: 'Digest of the log', pt: 'Resumo (digest) do log' },
  ring: { en: 'Ring', pt: 'Anel' },
  time: { en: 'Time', pt: 'Hora' },
  fault: { en: 'Fault', pt: 'Falha' },
  repair: { en: 'Repair', pt: 'Reparo' },
  noticeMs: { en: 'To notice (ms)', pt: 'Detecção (ms)' },
  repairMs: { en: 'To relink (ms)', pt: 'Religação (ms)' },
  totalMs: { en: 'In all (ms)', pt: 'Total (ms)' },
  type: { en: 'Type', pt: 'Tipo' },
  total: { en: 'Total', pt: 'Total' },
  number: { en: 'Number', pt: 'Número' },
  hand: { en: 'Hand', pt: 'Mão' },
  sender: { en: 'Sender', pt: 'Remetente' },
  values: { en: 'Values', pt: 'Valores' },
  baton: { en: 'Baton', pt: 'Bastão' },
  outcome: { en: 'Outcome', pt: 'Desfecho' },
  node: { en: 'Node', pt: 'Nó' },
  does: { en: 'What it does', pt: 'O que faz' },
};

export const NOTES = {
  unfinished: { en: 'The journals end before the game does.', pt: 'Os diários acabam antes do fim do jogo.' },
  rings: {
    en: 'An epoch is one ring with one token, which the filled node made. A dashed node is off the ring, and a dashed line is a detour.',
    pt: 'Uma época é um anel com um token, criado pelo nó preenchido. Um nó tracejado está fora do anel, e uma linha tracejada é um desvio.',
  },
  noFaults: {
    en: 'These journals show no fault. A lost datagram that is simply sent again leaves no mark in them.',
    pt: 'Estes diários não mostram falhas. Um datagrama perdido que é apenas reenviado não deixa marca neles.',
  },
  faults: {
    en: "No node sees a fault happen. So each is timed at one node, from the token's last visit to the alarm, and from the alarm until the new token has been round.",
    pt: 'Nenhum nó vê a falha acontecer. Por isso cada uma é medida em um nó, da última visita do token até o alarme, e do alarme até o token novo dar a volta.',
  },
  diagram: {
    en: 'A message starts at the dot, rides the token past every node, and is taken off by its sender. The shuffle stands for all the steps of its deal.',
    pt: 'Uma mensagem parte do ponto, passa por todos os nós no token e é retirada por quem a enviou. O shuffle representa todos os passos da distribuição.',
  },
  counts: {
    en: 'Every entry of the log, with the steps of the deals. Each went once round the ring.',
    pt: 'Todas as entradas do log, com os passos das distribuições. Cada uma deu uma volta no anel.',
  },
  log: { en: 'The whole message log:', pt: 'O log de mensagens completo:' },
  void: { en: 'The hand was void.', pt: 'A mão foi anulada.' },
};
