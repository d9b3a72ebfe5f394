/** Each house rule, for the lobby. The rules' own schema names and describes them in English. */
export const RULES_IN_PORTUGUESE = {
  target: { name: 'pontos', about: 'Pontos que vencem uma partida' },
  gamesToWin: { name: 'partidas', about: 'Partidas que vencem o jogo' },
  counterRaise: { name: 'pedir-mais', about: 'Pode-se responder a um truco pedindo mais' },
  countByOnes: { name: 'conta-paulista', about: 'A mão vale 1, 3, 6, 9 e 12 em um modo que conta de dois em dois' },
  blindIronHand: {
    name: 'mão-de-ferro',
    about: 'Com as duas duplas a uma mão de vencer, ninguém vê as cartas (mão de ferro)',
  },
  giveUp: { name: 'abandonar', about: 'Na sua vez, pode-se abandonar a mão pelo valor atual' },
};
