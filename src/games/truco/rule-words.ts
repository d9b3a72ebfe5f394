/** Each house rule, for the lobby. The rules' own schema describes them in English. */
export const RULES_IN_PORTUGUESE = {
  target: 'Pontos que vencem uma partida',
  gamesToWin: 'Partidas que vencem o jogo',
  counterRaise: 'Pode-se responder a um truco pedindo mais',
  countByOnes: 'A mão vale 1, 3, 6, 9 e 12 em um modo que conta de dois em dois',
  blindIronHand: 'Com as duas duplas a uma mão de vencer, ninguém vê as cartas (mão de ferro)',
  giveUp: 'Na sua vez, pode-se abandonar a mão pelo valor atual',
};
